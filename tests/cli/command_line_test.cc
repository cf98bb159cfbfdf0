#include "cli/parsing/command_line.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "tests/support/status.h"

namespace miner {
namespace {

struct SampleCommand final : Command {
  explicit SampleCommand(std::string words) : name(std::move(words)) {}

  [[nodiscard]] CommandHelp Help() const override {
    return {.name = name, .summary = "Does it", .example = "miner " + name, .takes_rules = true};
  }
  void Declare(Options& options) override {
    options.Texts("FILE", "", files, "Files");
    options.Texts("fix", "MAN", fixes, "Fixed men");
    options.Number("top", top, "How many", 1);
    options.Choice("metric", metric, {{"dtz", Metric::kDtz}, {"dtm", Metric::kDtm}}, "Metric");
    options.Flag("novel", novel, "Only new ones");
  }
  absl::Status Run(Context& /*context*/) override { return absl::OkStatus(); }

  std::string name;
  std::vector<std::string> files;
  std::vector<std::string> fixes;
  int top = 10;
  std::optional<Metric> metric;
  bool novel = false;
};

struct CommandLine : testing::Test {
  CommandLine() {
    for (const char* const name : {"mine", "group member"}) {
      commands.push_back(std::make_unique<SampleCommand>(name));
    }
  }
  absl::StatusOr<Invocation> Parse(const std::vector<std::string>& words) {
    return ParseCommandLine(words, commands, settings);
  }
  const SampleCommand& Chosen(const std::vector<std::string>& words) {
    return dynamic_cast<SampleCommand&>(*Unwrap(Parse(words)).command);
  }

  std::vector<std::unique_ptr<Command>> commands;
  Settings settings;
};

TEST_F(CommandLine, FillsInOptionsAndKeepsDefaults) {
  const SampleCommand& command =
      Chosen({"mine", "--fix", "a", "one", "--fix=b,c", "-", "--metric", "dtm", "--novel"});
  EXPECT_EQ(command.fixes, (std::vector<std::string>{"a", "b,c"}));
  EXPECT_EQ(command.files, (std::vector<std::string>{"one", "-"}));
  EXPECT_EQ(command.metric, Metric::kDtm);
  EXPECT_TRUE(command.novel);
  EXPECT_EQ(command.top, 10);
}

TEST_F(CommandLine, TakesCommonOptionsBeforeOrAfterTheCommand) {
  EXPECT_EQ(Chosen({"--json", "--memory", "1.5G", "group", "member", "--rules", "null-move"}).name,
            "group member");
  EXPECT_TRUE(settings.json);
  EXPECT_EQ(settings.memory_bytes, std::uint64_t{1536} << 20);
  EXPECT_EQ(settings.rules, Rules::kNullMove);
}

TEST_F(CommandLine, ReadsAFileNamedLikeACommandAsAFile) {
  EXPECT_EQ(Chosen({"mine", "group"}).files, std::vector<std::string>{"group"});
}

TEST_F(CommandLine, KeepsWordsThatMeanSomethingToTheParser) {
  const std::vector<std::string> words = {"[a] b [c]", "[a,b]", "[]", "{}", "%%", "++", "a=", ""};
  for (const std::string& word : words) {
    commands.front() = std::make_unique<SampleCommand>("mine");
    const SampleCommand& command = Chosen({"mine", word, "--fix", word, "--fix=" + word, "last"});
    EXPECT_EQ(command.files, (std::vector<std::string>{word, "last"}));
    EXPECT_EQ(command.fixes, (std::vector<std::string>{word, word}));
  }
}

TEST_F(CommandLine, NoOptionWithAnEmptyValueSwallowsTheNextWord) {
  int tried = 0;
  commands = AllCommands();
  for (std::size_t index = 0; index < commands.size(); ++index) {
    Command* const command = commands[index].get();
    Options options;
    command->Declare(options);
    DeclareSettings(options, settings, command->Help().takes_rules);
    std::vector<std::string> start = absl::StrSplit(command->Help().name, ' ');
    for (const Option& option : options.all()) {
      if (option.required) start.emplace_back("1");
    }
    for (const Option& option : options.all()) {
      if (option.IsArgument()) continue;
      std::vector<std::string> words = start;
      words.insert(words.end(), {option.name + "=", "--json"});
      Settings read;
      const std::vector<std::unique_ptr<Command>> fresh = AllCommands();
      const absl::Status status =
          ParseCommandLine(words, std::span(fresh).subspan(index, 1), read).status();
      const absl::Status expected = option.IsFlag() ? absl::OkStatus() : option.read("");
      SCOPED_TRACE(absl::StrJoin(words, " "));
      EXPECT_EQ(status.message(),
                expected.ok() ? "" : absl::StrCat(option.name, ": ", expected.message()));
      EXPECT_TRUE(read.json || !status.ok());
      ++tried;
    }
  }
  EXPECT_GT(tried, 100);
}

TEST_F(CommandLine, NamesTheOptionAtFault) {
  EXPECT_TRUE(FailsWith(Parse({"mine", "--top", "0"}), "--top: must be at least 1"));
  EXPECT_TRUE(FailsWith(Parse({"mine", "--top", "3000000000"}), "--top: must be at most"));
  EXPECT_TRUE(FailsWith(Parse({"mine", "--top", "ten"}), "\"ten\" is not a whole number"));
  EXPECT_TRUE(FailsWith(Parse({"mine", "--top", "1", "--top", "2"}), "--top"));
  EXPECT_TRUE(FailsWith(Parse({"mine", "--top"}), "--top"));
  EXPECT_TRUE(FailsWith(Parse({"mine", "--metric", "dtc"}), "not one of dtz, dtm"));
  EXPECT_TRUE(FailsWith(Parse({"mine", "--memory", "4"}), "--memory: \"4\" is not a size"));
  EXPECT_TRUE(FailsWith(Parse({"mine", "--tpo"}), "no option \"--tpo\"; see miner mine --help"));
}

TEST_F(CommandLine, NeedsAKnownCommand) {
  EXPECT_TRUE(FailsWith(Parse({}), "a command is needed"));
  EXPECT_TRUE(FailsWith(Parse({"group"}), "member"));
  EXPECT_TRUE(FailsWith(Parse({"mien"}), "no command \"mien\""));
}

TEST_F(CommandLine, HelpShowsTheExample) {
  const Invocation invocation = Unwrap(Parse({"group", "member", "--help"}));
  EXPECT_EQ(invocation.command, nullptr);
  EXPECT_TRUE(Contains(invocation.text, "Usage: miner group member"));
  EXPECT_TRUE(Contains(invocation.text, "--top N"));
  EXPECT_TRUE(Contains(invocation.text, "Example:\n  miner group member"));
}

}  // namespace
}  // namespace miner
