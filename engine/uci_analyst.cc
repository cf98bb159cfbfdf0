#include "engine/uci_analyst.h"

#include <algorithm>

#include "chess/notation/fen.h"
#include "chess/play/legal_moves.h"
#include "platform/status.h"

namespace miner {
namespace {

// What an engine makes of these odds sets its scale.
constexpr const char* kKnightOdds = "rnbqkb1r/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
constexpr std::uint64_t kLeastCalibrationNodes = 1000;
// So few that the slowest engine is done before its pace is known.
constexpr std::uint64_t kFirstSearchNodes = 100;
constexpr int kLeastKnightScore = 50;

// Part of every answer's name in the cache. It changes when a question would be answered otherwise.
constexpr const char* kWayOfAsking = " 2";

// A question that owns its parts.
struct KeptQuestion {
  Position start;
  std::vector<Move> played;
  std::vector<Move> among;
  std::uint64_t nodes;
};

class UciAnalyst final : public Analyst {
 public:
  UciAnalyst(UciEngine engine, AnswerCache& cache)
      : engine_(std::move(engine)), cache_(cache), conversation_(engine_.identity()) {}

  // Never from the cache: it also shows that the engine works, and tells builds of one name apart.
  absl::Status Calibrate(std::uint64_t nodes) {
    MINER_ASSIGN_OR_RETURN(const Position odds, ParseFen(kKnightOdds));
    std::optional<UciAnswer> last;
    for (const std::uint64_t step : {kFirstSearchNodes, nodes}) {
      MINER_RETURN_IF_ERROR(engine_.NewGame());
      MINER_ASSIGN_OR_RETURN(last,
                             engine_.SearchToLearnPace(UciCommands({odds, {}, {}, step}), step));
    }
    if (!last) return engine_.Fault("gave no score");
    const UciAnswer& answer = *last;
    MINER_RETURN_IF_ERROR(Checked(answer, {odds, {}, {}, nodes}).status());
    if (answer.score.IsMate() || answer.score.count < kLeastKnightScore) {
      return engine_.Fault("gives scores that make no sense for a knight's odds");
    }
    knight_score_ = answer.score.count;
    signature_ = std::to_string(knight_score_) + answer.moves;
    Forget();
    return absl::OkStatus();
  }

  [[nodiscard]] std::string name() const override { return engine_.name(); }

  void Forget() override {
    conversation_ = Conversation(engine_.identity() + signature_ + kWayOfAsking);
    unheard_.clear();
    must_forget_ = true;
    uses_cache_ = true;
  }

  void ForgetAndKeepNothing() override {
    Forget();
    uses_cache_ = false;
  }

  absl::StatusOr<Analysis> Analyse(const EngineQuestion& question) override {
    unheard_.push_back({question.start,
                        {question.played.begin(), question.played.end()},
                        {question.among.begin(), question.among.end()},
                        question.nodes});
    conversation_.Add(UciCommands(question));
    if (const std::optional<UciAnswer> known =
            uses_cache_ ? cache_.Find(conversation_) : std::nullopt) {
      return Checked(*known, question);
    }
    if (std::exchange(must_forget_, false)) MINER_RETURN_IF_ERROR(engine_.NewGame());
    UciAnswer answer;
    for (KeptQuestion& kept : std::exchange(unheard_, {})) {
      MINER_ASSIGN_OR_RETURN(answer, Search(std::move(kept)));
    }
    MINER_ASSIGN_OR_RETURN(Analysis analysis, Checked(answer, question));
    if (uses_cache_) cache_.Keep(conversation_, answer);
    return analysis;
  }

 private:
  // Where the search ends on a bound for one move, the others get a search of their own.
  absl::StatusOr<UciAnswer> Search(KeptQuestion kept) {
    std::optional<UciAnswer> best;
    while (true) {
      const EngineQuestion question{kept.start, kept.played, kept.among, kept.nodes};
      MINER_ASSIGN_OR_RETURN(const UciAnswer answer,
                             engine_.Search(UciCommands(question), kept.nodes));
      MINER_ASSIGN_OR_RETURN(const Analysis analysis, Checked(answer, question));
      if (!best || IsBetter(answer.score, best->score)) best = {answer.score, answer.moves};
      if (!answer.spoils_first_move) return *best;
      if (kept.among.empty()) {
        const MoveList all = LegalMoves(kept.start.AfterLine(kept.played));
        kept.among.assign(all.begin(), all.end());
      }
      std::erase(kept.among, analysis.line.front());
      if (kept.among.empty()) return *best;
    }
  }

  [[nodiscard]] absl::StatusOr<Analysis> Checked(const UciAnswer& answer,
                                                 const EngineQuestion& question) const {
    const Position position = question.start.AfterLine(question.played);
    Analysis analysis{answer.score, ParseUciLine(position, answer.moves), LeadOf(answer.score)};
    if (analysis.line.empty()) return engine_.Fault("gave no legal move in " + ToFen(position));
    const std::span<const Move> among = question.among;
    if (!among.empty() && std::find(among.begin(), among.end(), analysis.line[0]) == among.end()) {
      return engine_.Fault("does not obey \"searchmoves\"");
    }
    return analysis;
  }

  [[nodiscard]] int LeadOf(Score score) const {
    if (score.IsMate()) return score.count > 0 ? kMateLead : -kMateLead;
    return std::clamp(score.count * kKnightLead / knight_score_, 1 - kMateLead, kMateLead - 1);
  }

  UciEngine engine_;
  AnswerCache& cache_;
  int knight_score_ = kKnightLead;
  std::string signature_;
  Conversation conversation_;
  // What the cache has answered since the engine last did. It must search these again before a new
  // question, or its hash would differ, and with it the answer.
  std::vector<KeptQuestion> unheard_;
  bool must_forget_ = true;
  bool uses_cache_ = true;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Analyst>> StartAnalyst(const EngineSetup& setup, AnswerCache& cache,
                                                      std::uint64_t usual_nodes) {
  MINER_ASSIGN_OR_RETURN(UciEngine engine, UciEngine::Start(setup));
  auto analyst = std::make_unique<UciAnalyst>(std::move(engine), cache);
  MINER_RETURN_IF_ERROR(
      analyst->Calibrate(std::clamp(usual_nodes, kLeastCalibrationNodes, kMostCalibrationNodes)));
  return analyst;
}

}  // namespace miner
