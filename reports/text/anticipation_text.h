// What is known of a position and its line, in sentences.
#pragma once

#include <string>

#include "corpus/precedents/anticipation.h"
#include "reports/text/layout.h"

namespace miner {

// Such as "Grigoriev, N., 1932 (entry 12)".
[[nodiscard]] std::string KnownStudyText(const KnownStudy& study);

// Such as "shifted 1 file right, mirrored"; nothing for the identity.
[[nodiscard]] std::string TransformText(const Transform& transform);

// Such as "Known study: Grigoriev, N., 1932 (entry 12), mirrored".
[[nodiscard]] std::string AnticipationText(const Anticipation& anticipation);
// The same, of another entry of a tourney.
[[nodiscard]] std::string LikenessText(const Anticipation& other_entry);

// A line for each of the closest anticipations or to say that there is none, one for the
// zugzwangs, and one for the look-alikes.
[[nodiscard]] TextLines PrecedentsText(const Precedents& precedents);

}  // namespace miner
