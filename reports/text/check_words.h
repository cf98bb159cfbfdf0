// What a check says in words. The terminal, JSON, PGN and HTML views all use the same sentences.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "miner/checking/study_check.h"

namespace miner {

// "4.Kb3" or "4...Rd3+".
[[nodiscard]] std::string NumberedMove(const Position& position, const Move& move);
// "4.Kb3 Rd3+ 5.Kc2".
[[nodiscard]] std::string NumberedLine(const Position& start, std::span<const Move> line);

// The composer and year, or "Study 3"; and which part of a twin it is.
[[nodiscard]] std::string StudyTitle(const CheckedStudy& study);
// "White to play and win".
[[nodiscard]] std::string StipulationText(const StudyJudgement& judgement, Goal goal);

// One sentence that gives the verdict and its cause.
[[nodiscard]] std::string VerdictText(const CheckedStudy& study);

// Sentences on what was not read as written: slips in side lines, and moves that were left open.
[[nodiscard]] std::vector<std::string> ReadingNotes(const CheckedStudy& study);

// "only move", "unique but for time-wasters", "cook".
[[nodiscard]] std::string StandingText(const JudgedMove& move, Goal goal);
// "time-waster", "minor dual: another route", "dual".
[[nodiscard]] std::string RivalText(const JudgedMove& move, const Rival& rival, Goal goal);
[[nodiscard]] std::string RivalKindText(Rival::Kind kind, Goal goal, bool is_key);

// Whole sentences, with the finding's line.
[[nodiscard]] std::string FindingText(const StudyJudgement& judgement, const Finding& finding);

// "about 1,200" or "70".
[[nodiscard]] std::string CountText(Count count);
// Whether an estimate rests on so few hits that the number may well be tiny.
[[nodiscard]] bool IsMereGuess(Count survivors);
// "same pawn files" or "wK=g1".
[[nodiscard]] std::string FamilyScopeText(const FamilyPlace& place);
// "the start" or "the position after 3...Rd4+".
[[nodiscard]] std::string PositionName(const Game& game, Game::Node node);

}  // namespace miner
