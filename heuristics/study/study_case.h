// A study while it is being judged: what the stages of JudgeStudy share, and the stages themselves.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "heuristics/study/soundness.h"

namespace miner {

struct StudyCase {
  Oracle& oracle;
  const JudgingOptions& options;
  StudyJudgement judgement;
  std::vector<std::vector<Game::Node>> main_lines = {};  // The author's, without the root.
  std::map<Game::Node, Value> values = {};               // The DTZ of the author's nodes in reach.
  // Of those nodes, and of the others that Syzygy files hold.
  std::map<Game::Node, Outcome> outcomes = {};
  // Of the nodes that were left to proofs, whether those succeed or not.
  std::map<Game::Node, Knowledge> enclosures = {};
  bool has_met_proofs = false;  // The oracle itself has left a node to them.

  [[nodiscard]] const Game& game() const { return judgement.game; }
  [[nodiscard]] Goal goal() const { return judgement.goal; }
  [[nodiscard]] std::size_t KeyPly() const {
    return game().start().turn() == Color::kWhite ? 0 : 1;
  }
  [[nodiscard]] std::optional<Value> ValueAt(Game::Node node) const;
  [[nodiscard]] std::optional<Outcome> OutcomeAt(Game::Node node) const;
  // Nothing for a node whose outcome is unknown.
  [[nodiscard]] std::optional<bool> AchievedAt(Game::Node node) const;
  // Whether the result is the stipulated one, and no better.
  [[nodiscard]] std::optional<bool> AsStipulatedAt(Game::Node node) const;

  // White's result by the first position of the principal line that has one.
  void GuessGoal();
  // Once, although several main lines may lead to it.
  void Report(Finding finding);
  void Lower(Verdict verdict);
};

// Reads the start position by the Codex, and finds the main lines. See study_setup.cc.
absl::Status SetUpStudy(StudyCase& study, const Game& submitted);
// Finds the values in reach, and the goal if none is given.
absl::Status ProbeStudy(StudyCase& study);
// Goes on with the oracle's proofs where those end. See study_proofs.cc.
absl::Status ProveStudy(StudyCase& study);
// Busts, wrong moves and tries that work. See study_errors.cc.
absl::Status FindErrors(StudyCase& study);
// The lines that the solver gives the diagram, as far as they go on from the author's moves. So
// typing the first of them changes nothing. See solvers_lines.cc.
absl::StatusOr<std::vector<std::vector<Move>>> SolversLines(const StudyCase& study);
// The standing of every move of the main lines, and where they end. See study_lines.cc.
absl::Status JudgeLines(StudyCase& study);
// See study_remarks.cc.
absl::Status AddRemarks(StudyCase& study);

}  // namespace miner
