// An engine's opinion in words, for every view. Whatever stands alone says that it is an opinion.
#pragma once

#include <string>

#include "heuristics/opinions/opinion.h"

namespace miner {

// "Opinion of Stockfish 15.1 at effort 160,000".
[[nodiscard]] std::string OpinionSourceText(const OpinionSource& source);

// That, the verdict, and its cause.
[[nodiscard]] std::string OpinionText(const Opinion& opinion);

// What is claimed, without the line: "Besides 4.Kd4, 4.Kf4 also seems to draw".
[[nodiscard]] std::string FindingHeadline(const Opinion& opinion, const EngineFinding& finding);
// Whole sentences, with the beginning of the line and how it ends.
[[nodiscard]] std::string FindingText(const Opinion& opinion, const EngineFinding& finding);

// Whether a report that is not the fullest may leave it out.
[[nodiscard]] bool IsTrifle(const EngineFinding& finding);

// "+1.25", "mate in 7" or "mated in 3".
[[nodiscard]] std::string ScoreText(Score score);
// "win", "draw", "loss" or "unclear".
[[nodiscard]] const char* OpinedResultName(const PositionOpinion& opinion);
// Whose opinion it is, and the result.
[[nodiscard]] std::string OpinionText(const PositionOpinion& opinion);

}  // namespace miner
