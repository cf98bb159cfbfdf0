// All that is found out about a study's soundness, as plain data for the views. Names and comments
// call the side with the task White; moves and positions have their true colours.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "chess/history/reachability.h"
#include "chess/play/game.h"
#include "heuristics/commentary/commentary.h"
#include "heuristics/moves/rivals.h"
#include "solver/values/knowledge.h"

namespace miner {

class Viewpoint;

// A study gets the first that applies.
enum class Verdict : std::uint8_t {
  kIllegal,
  kBust,
  kWrongLine,
  kCooked,
  kDualled,
  kUndecided,
  kSound,
};

inline constexpr std::array kAllVerdicts = {
    Verdict::kIllegal, Verdict::kBust,      Verdict::kWrongLine, Verdict::kCooked,
    Verdict::kDualled, Verdict::kUndecided, Verdict::kSound};

[[nodiscard]] constexpr const char* VerdictName(Verdict verdict) {
  constexpr std::array kNames = {"illegal", "bust",      "wrong-line", "cooked",
                                 "dualled", "undecided", "sound"};
  return kNames[static_cast<std::size_t>(verdict)];
}

// One move of a main line.
struct JudgedMove {
  enum class Part : std::uint8_t {
    kSolution,
    kProof,      // The author's moves after the solution has ended.
    kExtension,  // The solver's moves after the author's.
  };

  Position before;
  Move move;
  Game::Node node = Game::kRoot;  // The position after the move.
  Part part = Part::kSolution;
  Standing standing = Standing::kUnchecked;
  std::optional<Value> value = std::nullopt;  // The DTZ of `before`, for its side to move.
  std::vector<Rival> rivals = {};
  bool faulted = false;  // It counts against the study: wrong, or a rival is not tolerated.
  // That of `value`; Syzygy files may give it where the DTZ is out of reach.
  std::optional<Outcome> outcome = std::nullopt;
  bool is_open = false;    // It might count against the study, but a search was cut short.
  bool by_bounds = false;  // No table holds `before`: it is judged as far as bounds prove.

  [[nodiscard]] bool IsWhite() const { return before.turn() == Color::kWhite; }
  [[nodiscard]] bool IsUnique() const { return miner::IsUnique(standing); }
};

[[nodiscard]] constexpr const char* PartName(JudgedMove::Part part) {
  constexpr std::array kNames = {"solution", "proof", "extension"};
  return kNames[static_cast<std::size_t>(part)];
}

// From the start position, so that main lines repeat the moves they share.
struct JudgedLine {
  std::vector<JudgedMove> moves;
  std::optional<Value> final_value = std::nullopt;
  std::optional<Outcome> final_outcome = std::nullopt;
};

// A fault or a remark about the position at `node`, or about the move that led to it.
struct Finding {
  enum class Kind : std::uint8_t {
    kUnreachable,
    kCastlingStands,  // Although the FEN did not give it.
    kCastlingDisproved,
    kEnPassantProved,
    kEnPassantUnproved,
    kForbiddenMove,  // A main line goes on from `node` with a right that the Codex denies.
    kBust,           // `line` is Black's refutation, and `value` the value at `node`.
    kWhiteWins,      // In a draw study; `line` shows it.
    kWrongMove,      // `line` shows the new result, `value`.
    kLineFails,      // The first position in reach has the wrong result; otherwise the same.
    kTryWorks,       // `line` goes on to the goal.
    kSideLineError,  // As kWrongMove.
    kNoPlay,         // White has no move to find.
    kShouldEnd,      // With the White move at `node`.
    kEndsEarly,      // `value` remains, in `metric`.
    kCooperates,     // The move has `value` in `metric`, where `better` is the best defence.
    kFiftyMoves,     // The rule would make a draw of the position.
    kZugzwang,
    kThematicTry,  // `line` reaches a zugzwang of the solution with White to move.
    kMoreBudget,   // `tiles` would bring the position into reach.
    kBeyondSolver,
    kResultsOnly,        // Its phase has no exact depths; `tiles`, unless zero, would give them.
    kMoreMemory,         // `bytes` of memory would bring the position into reach.
    kCastlingExclusive,  // Of rights that exclude each other, the start position has one.
    kClaimFails,         // The move is marked as another solution; otherwise as kWrongMove.
    kOnlyProof,   // The line has duals from this move on, and no sound move is known before it.
    kBoundsOpen,  // Bounds took `tiles`, and left the result or some moves open.
    kHelpedMate,  // A main line ends in mate only because Black does not play `line`.
    kDefenceLeavesChoice,  // The solver's lines lack Black's strongest move, `line`: see `choices`.
    kNaturalTry,           // `line` comes to its `point`. Its move works at any node of `repeats`.
  };

  Kind kind;
  Game::Node node = Game::kRoot;
  std::vector<Move> line = {};  // Played from the position at `node`.
  Value value = {};
  Metric metric = Metric::kDtz;
  std::optional<RankedMove> better = std::nullopt;  // Played instead of the move at `node`.
  std::uint64_t tiles = 0;
  std::uint64_t bytes = 0;
  std::vector<Move> longest_line = {};                 // If `line` meets a more natural defence.
  std::optional<Game::Node> side_line = std::nullopt;  // The first move of that in which `node` is.
  std::vector<Game::Node> repeats = {};                // Where the same is to be said again.
  bool is_bound = false;  // `value` is a draw that one side is proved to have, at the least.
  std::vector<Move> choices = {};  // White's after `line`, none of them a mere time-waster.
  FailedTry::Point point = FailedTry::Point::kNone;
};

[[nodiscard]] constexpr const char* FindingKindName(Finding::Kind kind) {
  constexpr std::array kNames = {"unreachable",
                                 "castling-stands",
                                 "castling-disproved",
                                 "en-passant-proved",
                                 "en-passant-unproved",
                                 "forbidden-move",
                                 "bust",
                                 "white-wins",
                                 "wrong-move",
                                 "line-fails",
                                 "try-works",
                                 "side-line-error",
                                 "no-play",
                                 "should-end",
                                 "ends-early",
                                 "black-cooperates",
                                 "fifty-moves",
                                 "zugzwang",
                                 "thematic-try",
                                 "more-budget",
                                 "beyond-solver",
                                 "results-only",
                                 "more-memory",
                                 "castling-exclusive",
                                 "claim-fails",
                                 "only-proof",
                                 "bounds-open",
                                 "helped-mate",
                                 "defence-leaves-choice",
                                 "natural-try"};
  return kNames[static_cast<std::size_t>(kind)];
}

struct StudyJudgement {
  // The author's tree, from the start position as the Codex reads it, with the solver's extensions.
  Game game;
  Goal goal = Goal::kWin;
  bool goal_is_guessed = false;
  Rules rules = Rules::kCodex;
  Verdict verdict = Verdict::kUndecided;
  Reachability reachability = Reachability::kReachable;
  std::optional<Value> value = std::nullopt;  // The DTZ of the start position, if it is in reach.
  std::vector<JudgedLine> lines = {};         // The principal one first. None if illegal.
  std::vector<Finding> findings = {};         // In the order of their kinds, then of the play.
  std::optional<Outcome> outcome = std::nullopt;  // Of the start position, if that much is known.
  // What is proved of the start position, if no table holds it and bounds were tried.
  std::optional<Knowledge> enclosure = std::nullopt;
  Color side = Color::kWhite;  // Who has the task.

  [[nodiscard]] bool IsSolvers(const JudgedMove& move) const { return move.before.turn() == side; }
  // The result for the side with the task, from that of the side to move.
  [[nodiscard]] Outcome ForSolver(const Position& position, Outcome of_mover) const {
    return position.turn() == side ? of_mover : Reversed(of_mover);
  }

  // The number of the last White move up to which every main line is checked and sound; of the
  // solution's last, if all is. Nothing if the key is not.
  [[nodiscard]] std::optional<int> SoundToMove() const;

  // Nodes keep their numbers.
  void Turn(const Viewpoint& viewpoint);
};

// With the colours swapped if the task is Black's, for all that works only for White.
[[nodiscard]] StudyJudgement AsWhitesTask(StudyJudgement judgement);

}  // namespace miner
