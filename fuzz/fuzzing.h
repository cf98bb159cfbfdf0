// What the fuzz targets share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include "chess/notation/reading_options.h"

// libFuzzer calls this with each input.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace miner {

// A failure is a finding.
inline void Require(bool holds) {
  if (!holds) std::abort();
}

// Spends no byte of the input, so that any file is a seed.
inline Language LanguageOfSize(std::size_t size) { return kLanguages[size % kLanguages.size()]; }

inline std::vector<std::uint64_t> WordsOf(const std::vector<std::uint8_t>& bytes) {
  std::vector<std::uint64_t> words(bytes.size() / sizeof(std::uint64_t));
  if (!words.empty()) std::memcpy(words.data(), bytes.data(), words.size() * sizeof(std::uint64_t));
  return words;
}

}  // namespace miner
