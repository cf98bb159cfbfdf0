#include "miner/composing/composition.h"

#include <algorithm>

#include "platform/status.h"

namespace miner {
namespace {

constexpr std::uint64_t kRoundsBetweenNews = 16;
constexpr std::size_t kStudiesInNews = 2;
constexpr std::size_t kOpinionsPerStudy = 3;
constexpr int kMostLastTests = 2;
constexpr std::size_t kStudiesInLastTest = 3;

class Composer {
 public:
  Composer(Workshop& shop, const CompositionRequest& request, Rules rules)
      : shop_(shop), request_(request), rules_(rules) {}

  absl::StatusOr<std::vector<Sketch>> Leaders(std::size_t count) {
    return shop_.SoundSketches(request_.workshop.wishes, count, kOpinionsPerStudy * count);
  }

  // The list, whose first has stood the last test if any soon does.
  absl::StatusOr<std::vector<Sketch>> Finalists() {
    std::optional<Sketch> winner;
    for (int test = 0;; ++test) {
      MINER_ASSIGN_OR_RETURN(std::vector<Sketch> sketches, Leaders(request_.top));
      if (winner) {
        std::erase_if(sketches, [&](const Sketch& other) { return other.start == winner->start; });
        sketches.insert(sketches.begin(), *winner);
        if (sketches.size() > request_.top) sketches.pop_back();
      }
      MINER_RETURN_IF_ERROR(shop_.TryToProve(sketches));
      const auto unfinished =
          std::ranges::find_if(sketches,
                               [this](const Sketch& sketch) { return IsFinished(sketch); }) -
          sketches.begin();
      if (test == kMostLastTests || (unfinished == 0 && !sketches.empty())) return sketches;
      if (sketches.empty()) continue;
      const auto tested = std::span(sketches).first(
          std::min(kStudiesInLastTest, static_cast<std::size_t>(unfinished)));
      MINER_ASSIGN_OR_RETURN(const auto first, shop_.FirstToStand(tested, kEffortOfLastTest));
      if (!first) continue;
      winner = tested[*first];
      finished_ = winner->start;
    }
  }

  absl::StatusOr<Composition> Report(std::span<const Sketch> sketches, std::uint64_t rounds) {
    Composition composition{.goal = shop_.goal(),
                            .rules = rules_,
                            .rounds = rounds,
                            .steps_judged = shop_.frontier().steps_judged(),
                            .source = shop_.opined().source,
                            .setback = shop_.SetbackFor(request_.workshop.wishes)};
    MINER_ASSIGN_OR_RETURN(const std::vector<Candidate> studies, shop_.Studies(sketches));
    MINER_ASSIGN_OR_RETURN(const std::vector<Game> games, shop_.Games(sketches, studies));
    for (std::size_t i = 0; i < sketches.size(); ++i)
      composition.studies.push_back({sketches[i], studies[i], games[i], IsFinished(sketches[i])});
    return composition;
  }

 private:
  [[nodiscard]] bool IsFinished(const Sketch& sketch) const {
    return sketch.basis != Basis::kOpinion || sketch.start == finished_;
  }

  Workshop& shop_;
  const CompositionRequest& request_;
  Rules rules_;
  std::optional<Position> finished_;  // The start of the study that has stood the last test.
};

}  // namespace

absl::StatusOr<Composition> Compose(Tablebase& tablebase, EnginePool* engines, StepMemory* memory,
                                    const CompositionRequest& request,
                                    const std::function<absl::Status(const Composition&)>& tell,
                                    Progress* progress) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point began = Clock::now();
  MINER_RETURN_IF_ERROR(CheckWishes(request.workshop.wishes));
  MINER_ASSIGN_OR_RETURN(const auto shop,
                         Workshop::Open(tablebase, engines, memory, request.workshop));
  Composer composer(*shop, request, tablebase.rules());

  std::optional<Position> leader;
  std::uint64_t rounds = 0;
  while (!shop->is_exhausted()) {
    const double done = request.rounds
                            ? static_cast<double>(rounds) / static_cast<double>(*request.rounds)
                            : std::chrono::duration<double>(Clock::now() - began) / request.time;
    // However slow the tables were to come, a study needs a round for each ply.
    if (done >= 1 && (request.rounds || rounds >= kRoundsBetweenNews)) break;
    if (progress != nullptr) progress->Advance("composing", std::min(done, 1.0));
    MINER_RETURN_IF_ERROR(shop->PlayRound());
    if (++rounds % kRoundsBetweenNews != 0) continue;
    // These opinions also rid the search of faulty play, so they are needed with no listener too.
    MINER_ASSIGN_OR_RETURN(const std::vector<Sketch> leaders, composer.Leaders(kStudiesInNews));
    if (!tell || leaders.empty() || leaders.front().start == leader) continue;
    leader = leaders.front().start;
    MINER_ASSIGN_OR_RETURN(const Composition so_far, composer.Report(leaders, rounds));
    MINER_RETURN_IF_ERROR(tell(so_far));
  }
  MINER_ASSIGN_OR_RETURN(const std::vector<Sketch> finalists, composer.Finalists());
  return composer.Report(finalists, rounds);
}

}  // namespace miner
