#include "reports/pages/judged_play.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_replace.h"
#include "platform/text/strings.h"
#include "reports/pages/page.h"
#include "reports/pgn/check_pgn.h"
#include "reports/pgn/opinion_pgn.h"
#include "reports/text/check_words.h"

namespace miner {
namespace {

class JudgedPlay {
 public:
  explicit JudgedPlay(const CheckedEntry& study)
      : judgement_(study.judgement.value()),
        opinion_(study.opinion),
        game_(AnnotatedGame(judgement_)) {
    for (const Finding& finding : judgement_.findings) AddFinding(finding);
    exact_nodes_ = game_.NodeCount();
    if (!opinion_) return;
    AddOpinion(game_, *opinion_);
    for (const EngineFinding& finding : opinion_->findings)
      game_.AddLine(Counterpart(finding.node), finding.line);
  }

  Json ToJson(const std::string& pgn) && {
    play_ = PlayJson(game_, pgn);
    for (std::size_t index = 0; index < game_.NodeCount(); ++index)
      SetRemarksApart(Game::NodeAt(index));
    for (const JudgedLine& line : judgement_.lines) {
      for (const JudgedMove& move : line.moves) Describe(move);
    }
    for (std::size_t index = judgement_.game.NodeCount(); index < game_.NodeCount(); ++index) {
      MarkIfProof(Game::NodeAt(index));
    }
    MarkFaults();
    return std::move(play_);
  }

 private:
  Json& At(Game::Node node) { return play_["nodes"][static_cast<std::size_t>(node)]; }

  [[nodiscard]] bool IsInJudgement(Game::Node node) const {
    return static_cast<std::size_t>(node) < judgement_.game.NodeCount();
  }

  Game::Node Counterpart(Game::Node of_opinion) {
    const Game& opined = opinion_.value().game;
    return game_.AddLine(Game::kRoot, opined.MovesOf(opined.PathTo(of_opinion)));
  }

  // The page lists the findings below the board, so the moves need not repeat their sentences.
  void AddFinding(const Finding& finding) {
    game_.AddLine(finding.node, finding.line);
    game_.AddLine(finding.node, finding.longest_line);
    absl::StrReplaceAll({{FindingText(judgement_, finding), ""}},
                        &game_.notes(finding.node).comment);
  }

  // Annotating only adds to the author's comments.
  void SetRemarksApart(Game::Node node) {
    const Notes own = IsInJudgement(node) ? judgement_.game.notes(node) : Notes();
    const Notes& notes = game_.notes(node);
    Json& json = At(node);
    if (!IsInJudgement(node)) json["found"] = true;
    if (notes.before != own.before) {
      json["lead"] = notes.before;
      json["before"] = own.before;
    }
    if (notes.comment == own.comment || !notes.comment.starts_with(own.comment)) return;
    // The words beside these two markers say it better.
    json["remark"] = Trimmed(absl::StrReplaceAll(
        notes.comment.substr(own.comment.size()),
        {{ToAbsl(MarkerText(Marker::kCook)), ""}, {ToAbsl(MarkerText(Marker::kMinorDual)), ""}}));
    json["comment"] = own.comment;
  }

  void Describe(const JudgedMove& move) {
    if (move.part == JudgedMove::Part::kExtension) At(move.node)["found"] = true;
    if (move.outcome) At(move.node)["standing"] = StandingText(move, judgement_.goal);
    for (const Rival& rival : move.rivals) {
      const Game::Node node = game_.FindChild(game_.parent(move.node), rival.move).value();
      At(node)["standing"] = RivalText(move, rival, judgement_.goal);
      // Those that the composer gave stay in the notation.
      if (rival.kind == Rival::Kind::kTimeWaster && !IsInJudgement(node)) {
        At(node)["aside"] = RivalKindName(rival.kind);
      }
    }
  }

  // A line that begins where another ends must not pass for more of it.
  void MarkIfProof(Game::Node node) {
    const Game::Node parent = game_.parent(node);
    if (game_.children(parent).front() != node || At(node).contains("lead")) return;
    const bool is_opinion = static_cast<std::size_t>(node) >= exact_nodes_;
    if (IsInJudgement(parent) || (is_opinion && IsEndOfExactOrProposed(parent))) {
      At(node)["lead"] = is_opinion ? "Opinion:" : "Best play:";
      At(node)["apart"] = true;
    }
  }

  [[nodiscard]] bool IsEndOfExactOrProposed(Game::Node node) const {
    return static_cast<std::size_t>(node) < exact_nodes_ ||
           game_.MovesOf(game_.PathTo(node)) == opinion_.value().proposed;
  }

  void MarkFault(Game::Node node, const char* source) {
    if (node == Game::kRoot || At(node).contains("fault")) return;
    At(node)["fault"] = source;
    if (!play_.contains("opens_at")) play_["opens_at"] = static_cast<std::size_t>(node);
  }

  // In the order in which the verdicts name them.
  void MarkFaults() {
    using Kind = Finding::Kind;
    for (const Finding& finding : judgement_.findings) {
      if (finding.kind == Kind::kBust || finding.kind == Kind::kWrongMove ||
          finding.kind == Kind::kLineFails) {
        MarkFault(finding.node, "exact");
      }
    }
    for (const JudgedLine& line : judgement_.lines) {
      for (const JudgedMove& move : line.moves) {
        if (move.faulted) MarkFault(move.node, "exact");
      }
    }
    for (const Finding& finding : judgement_.findings) {
      if (finding.kind == Kind::kTryWorks && judgement_.verdict < Verdict::kUndecided) {
        MarkFault(finding.node, "exact");
      }
    }
    if (!opinion_) return;
    for (const EngineFinding& finding : opinion_->findings) {
      if (finding.weight != EngineFinding::Weight::kFault) continue;
      MarkFault(Counterpart(finding.main_move.value_or(finding.node)), "opinion");
    }
  }

  const StudyJudgement& judgement_;
  const std::optional<Opinion>& opinion_;
  Game game_;
  std::size_t exact_nodes_ = 0;  // The engine's come after them.
  Json play_;
};

}  // namespace

Json JudgedPlayJson(const CheckedEntry& study, const std::string& pgn) {
  return JudgedPlay(study).ToJson(pgn);
}

}  // namespace miner
