// With stand-ins for Slurm's commands. tests/workbench/cluster/real/run tries the real ones.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/cli/program.h"
#include "tests/support/status.h"

namespace miner {
namespace {

class SlurmCommands : public testing::Test {
 protected:
  // This sbatch runs a whole array before it returns, and of several clusters picks the last. The
  // file "queue" is what squeue prints, or "queue-of-far" for the cluster of that name.
  SlurmCommands() {
    program_.folder().Write("sbatch", R"(#!/bin/sh
printf '%s\n' "$@" >>"${0%/*}/heard"
[ "$1" != --bad ] || { echo 'sbatch: unrecognized option' >&2; exit 1; }
for script; do
  case $script in
    --clusters=*) cluster=${script##*[=,]} ;;
    --mem-per-cpu=*) export SLURM_MEM_PER_CPU="${script#*=}" SLURM_CPUS_ON_NODE=2 ;;
  esac
done
memory=$(sed -n 's/^#SBATCH.* --mem=\([0-9]*\)M.*/\1/p' "$script")
[ -z "$memory" ] || export SLURM_MEM_PER_NODE="$memory"
[ -z "$memory" ] || [ -z "$SLURM_MEM_PER_CPU" ] || { echo 'mutually exclusive' >&2; exit 1; }
last=$(sed -n 's/^#SBATCH --array=0-//p' "$script")
for index in $(seq 0 "${last:-0}"); do
  log=$(sed -n "s/%a/$index/; s/.*--output=//p" "$script")
  SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=$index sh $TRACE "$script" >"$log" 2>&1
done
echo "7${cluster:+;$cluster}"
)");
    program_.folder().Write("squeue", R"(#!/bin/sh
[ -z "$SQUEUE_STATES$SLURM_CLUSTERS" ] || exit 0
case $* in *--clusters=far*) cat "${0%/*}/queue-of-far" ;; *) cat "${0%/*}/queue" ;; esac
)");
    for (const char* name : {"scancel", "scontrol"})
      program_.folder().Write(
          name, "#!/bin/sh\necho \"$SCANCEL_PARTITION${0##*/} $*\" >>\"${0%/*}/heard\"\n");
    program_.Shell("chmod +x s*; touch queue heard");
  }

  ProgramRun Run(const std::string& command) {
    return program_.Shell("PATH=$PWD:$PATH; " + command);
  }
  nlohmann::json Answer(const std::string& command) {
    return nlohmann::json::parse(Run(command + " --json").out);
  }
  std::string Heard() { return program_.folder().Read("heard"); }

  Program program_;
};

TEST_F(SlurmCommands, GiveWhatOneProcessGivesWhateverThePathsHold) {
  const std::string data = R"( --data-dir 'a "b" $(touch x) '\''c')";
  const ProgramRun run =
      Run("miner zugzwangs KRKN --depth dtc --pgn 'z; z.pgn' --slurm --sbatch "
          "'-p long --comment=\"`touch x` y\"'" +
          data);
  EXPECT_TRUE(Contains(run.out, "Submission 1 is in the queue")) << run.err;
  EXPECT_TRUE(Contains(Heard(), "-p\nlong\n--comment=`touch x` y\n"));
  EXPECT_TRUE(Contains(Heard(), "--dependency=afterany:7\nlast.sh"));
  EXPECT_EQ(Answer("miner slurm" + data)["state"], "finished");
  const std::string alone = Run("miner zugzwangs KRKN --depth dtc --pgn alone.pgn").out;
  EXPECT_TRUE(Contains(alone, "loses, DTC"));
  EXPECT_EQ(Run("cat a*c/slurm/1/result.txt").out, alone);
  EXPECT_EQ(program_.folder().Read("z; z.pgn"), program_.folder().Read("alone.pgn"));
  EXPECT_EQ(Run("find . -name x").out, "");
  EXPECT_EQ(Run("miner solve KRKN --metric dtc --slurm" + data).out, "No table is missing.\n");
}

TEST_F(SlurmCommands, ShowAFailureAndAskSlurmToRetryIt) {
  EXPECT_EQ(Answer("miner solve KRK --slurm --dry-run")["submitted"], false);
  EXPECT_EQ(Heard(), "");
  Run("touch data/tables; sh data/slurm/1/submit.sh");
  EXPECT_TRUE(Contains(Heard(), "scontrol requeue 7_0"));
  const nlohmann::json status = Answer("miner slurm");
  EXPECT_EQ(status["state"], "failed");
  EXPECT_TRUE(Contains(status["failures"][0]["last_words"].get<std::string>(), "cannot create"));

  Run("rm data/tables; mkdir -p data/tables; touch data/tables/a.batch.part "
      "data/tables/b.on-x.part");
  EXPECT_EQ(Answer("miner solve KRK --slurm")["submission"], 2);
  EXPECT_EQ(Run("cd data/tables; echo *.part").out, "b.on-x.part\n");
}

TEST_F(SlurmCommands, TakeNoSecondSubmissionUntilTheFirstIsCancelled) {
  Run("miner solve KRK --slurm --dry-run; touch data/slurm/1/submitted; "
      "echo 'PENDING|0|Resources|/a|b/array-0.sh' >queue");
  EXPECT_TRUE(Contains(Run("miner slurm").out, "1 waiting (Resources)"));
  const ProgramRun second = Run("miner solve KQK --slurm");
  EXPECT_EQ(second.exit_code, 2);
  EXPECT_TRUE(Contains(second.err, "submission 1 from this data folder still has jobs"));
  EXPECT_EQ(Run("miner slurm cancel").out, "Cancelled 1 job.\n");
  EXPECT_TRUE(Contains(Heard(), "scancel --quiet --name=miner-"));
}

TEST_F(SlurmCommands, FollowJobsToAnotherClusterWhateverTheUsersDefaults) {
  Run("mkdir -p data; touch data/tables; miner solve KRK --slurm --sbatch --clusters=near,far; "
      "echo 'PENDING|0|Priority|array-0.sh' >queue-of-far");
  EXPECT_TRUE(Contains(Heard(), "--clusters=near,far\n--clusters=far\n"));
  Run("SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=0 sh data/slurm/1/array-0.sh");
  EXPECT_TRUE(Contains(Heard(), "scontrol --clusters=far requeue 7_0"));
  const std::string defaults =
      "export SQUEUE_STATES=R SCANCEL_PARTITION=other SLURM_CLUSTERS=near; ";
  EXPECT_EQ(Answer(defaults + "miner slurm")["state"], "under way");
  EXPECT_EQ(Run(defaults + "miner slurm cancel").out, "Cancelled 1 job.\n");
  EXPECT_EQ(Run("grep -c '^scancel .* --clusters=far' heard").out, "2\n");
}

TEST_F(SlurmCommands, GiveMinerNoMoreThanItsJobHas) {
  const auto shares_of = [&](const std::string& options) {
    return Run("rm -rf data; TRACE=-x miner zugzwangs KRK --slurm " + options +
               " >/dev/null; cd data/slurm/1; "
               "ls finished; grep -oh -e '--mem=[0-9]*M' last.sh; grep -oh -e '--threads.*' "
               "logs/0-0.log logs/last.log")
        .out;
  };
  EXPECT_EQ(
      shares_of("--memory 24G"),
      "finished\n--mem=6144M\n--threads 1 --memory 1048576K\n--threads 1 --memory 3145728K\n");
  EXPECT_EQ(shares_of("--memory=256M"),
            "finished\n--mem=768M\n--threads 1 --memory 262144K\n--threads 1 --memory 262144K\n");
  EXPECT_EQ(shares_of("--sbatch --mem-per-cpu=600"),
            "finished\n--threads 1 --memory 704512K\n--threads 1 --memory 704512K\n");
}

TEST_F(SlurmCommands, SayWhatIsWrong) {
  for (const auto& [command, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"miner slurm", "nothing has been submitted"},
           {"miner solve KRK --dry-run", "need --slurm"},
           {"miner solve KRK --slurm --sbatch long", "such as --partition=long"},
           {"miner solve KRK --slurm --sbatch '-p \"a'", "not closed"},
           {"miner solve KRK --slurm --sbatch=--bad", "unrecognized option"},
           {"miner solve KQRKQR --slurm --memory 1G", "give --memory"},
           {"miner solve KRK --slurm --metric dtc --rules fifty-move", "DTC is not available"},
           {"miner slurm task 9 0", "no submission 9"}}) {
    const ProgramRun run = Run(command);
    EXPECT_NE(run.exit_code, 0) << command;
    EXPECT_TRUE(Contains(run.err, cause));
  }
}

TEST(ZugzwangsCommand, ShowsTheListAndTheCostOfSlowDepthsFirst) {
  const ProgramRun run = Program().Shell(
      "miner zugzwangs KRPKR --fix wP=a6 --threads 1 --top 1 2>said & "
      "while kill -0 $! && ! grep -q 'Their depths' said; do sleep 0.05; done; kill $!; wait; cat "
      "said");
  EXPECT_TRUE(Contains(run.out, "Black to move loses; White to move draws"));
  EXPECT_TRUE(Contains(run.out, "Their depths (DTM) will take roughly"));
}

}  // namespace
}  // namespace miner
