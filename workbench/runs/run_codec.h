// The parts of a run as the JSON text that its rows hold. Decoders give nothing for damaged text.
// The head's "tolerance" and "upset_by_rights" may be absent.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "workbench/runs/run.h"

namespace miner {

// All but the candidates, studies and illustrations.
[[nodiscard]] std::string EncodeRunHead(const FamilyRun& run);
[[nodiscard]] std::optional<FamilyRun> DecodeRunHead(std::string_view text);

[[nodiscard]] std::string EncodeCandidate(const Candidate& candidate);
[[nodiscard]] std::optional<Candidate> DecodeCandidate(const Position& position,
                                                       std::string_view text);

[[nodiscard]] std::string EncodeIllustration(const Illustration& illustration);
[[nodiscard]] std::optional<Illustration> DecodeIllustration(const Candidate& candidate,
                                                             std::string_view text);

}  // namespace miner
