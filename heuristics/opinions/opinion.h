// What an engine makes of a study or a position that the tables cannot reach. None of it is exact.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "chess/play/game.h"
#include "engine/analyst.h"
#include "heuristics/moves/rivals.h"

namespace miner {

// In nodes, for a first look at one move. Doubts get more.
inline constexpr std::uint64_t kDefaultEffort = 160'000;

// Whose opinion it is.
struct OpinionSource {
  std::string engine;
  std::uint64_t effort = 0;
  std::uint64_t nodes = 0;  // Asked for in all, cached or not.
};

struct EngineFinding {
  enum class Kind : std::uint8_t {
    kWhiteWins,   // In a draw study.
    kRefutation,  // White misses the goal at `node`.
    kRepair,      // The author's move from `node` fails, but another works.
    kRival,       // The author's move works, and so does another.
  };
  // What the finding means for the study.
  enum class Weight : std::uint8_t {
    kTolerated,
    kProof,    // A dual after the last unique move.
    kUnclear,  // A doubt that could be neither confirmed nor dismissed.
    kFault,
  };

  Kind kind = Kind::kRival;
  Weight weight = Weight::kFault;
  Game::Node node = Game::kRoot;
  std::vector<Move> line = {};  // From the position at `node`.
  std::optional<Outcome> exact_end =
      std::nullopt;  // Truly White's result, if the line ends in reach.
  std::optional<Game::Node> main_move = std::nullopt;  // That which a repair or a rival replaces.
  Rival::Kind rival = Rival::Kind::kDual;
  bool is_key = false;
  bool is_try = false;  // The author marks the line's first move as a mistake.
};

[[nodiscard]] constexpr const char* FindingKindName(EngineFinding::Kind kind) {
  constexpr std::array kNames = {"white-wins", "refutation", "repair", "alternative"};
  return kNames[static_cast<std::size_t>(kind)];
}

[[nodiscard]] constexpr const char* FindingWeightName(EngineFinding::Weight weight) {
  constexpr std::array kNames = {"tolerated", "proof", "unclear", "fault"};
  return kNames[static_cast<std::size_t>(weight)];
}

struct Opinion {
  // A study gets the first that applies, by the engine's findings or by the exact part.
  enum class Verdict : std::uint8_t { kBust, kWrongLine, kCooked, kDualled, kUnclear, kSound };

  static constexpr std::array kVerdicts = {Verdict::kBust,    Verdict::kWrongLine, Verdict::kCooked,
                                           Verdict::kDualled, Verdict::kUnclear,   Verdict::kSound};

  [[nodiscard]] static Verdict ImpliedBy(const EngineFinding& finding) {
    if (finding.weight == EngineFinding::Weight::kUnclear) return Verdict::kUnclear;
    if (finding.weight != EngineFinding::Weight::kFault) return Verdict::kSound;
    if (finding.kind == EngineFinding::Kind::kRival)
      return finding.is_key ? Verdict::kCooked : Verdict::kDualled;
    return finding.kind == EngineFinding::Kind::kWhiteWins ? Verdict::kBust : Verdict::kWrongLine;
  }

  Game game;  // The judgement's, with any proposed solution.
  OpinionSource source = {};
  Goal goal = Goal::kWin;
  Verdict verdict = Verdict::kSound;
  std::vector<Move> proposed = {};           // From the start, if the author gave no White move.
  std::vector<EngineFinding> findings = {};  // The weightiest first, then in the order of the play.
  int white_moves = 0;                       // Of the main lines, that it looked at.
  Color side = Color::kWhite;  // Who has the task. Names here call him White, as in a judgement.
};

[[nodiscard]] constexpr const char* VerdictName(Opinion::Verdict verdict) {
  constexpr std::array kNames = {"bust", "wrong-line", "cooked", "dualled", "unclear", "sound"};
  return kNames[static_cast<std::size_t>(verdict)];
}

struct PositionOpinion {
  Position position;
  OpinionSource source = {};
  std::optional<Outcome> outcome = std::nullopt;  // For the side to move; nothing if unclear.
  std::vector<Move> line = {};                    // The play-out that it rests on.
  std::vector<Analysis> moves = {};               // The best few, best first.
};

}  // namespace miner
