// A record holds one tile of a plane of results, or of a digit of depths. Unlike a general
// compressor it costs little beside the solving, and can be read without its neighbours.
//
// Each rank of the White king is predicted by the ranks below it: a placement is expected to be
// like the last legal one with the White king on the same file. A record lists where that is wrong.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "solver/values/tile.h"

namespace miner {

// Writing and reading may touch this many bytes past a record's end.
inline constexpr std::size_t kRecordOverrun = 8;
inline constexpr std::size_t kLongestRecord = 1 + 8 + 64 * 9;
inline constexpr std::uint8_t kEmptyRecord = 0;

// Only the legal placements of `kings` are kept. Returns the record's end.
std::uint8_t* WriteRecord(const Tile& kings, const Tile& legal, std::uint8_t* out);

// The length of the record at the front of `bytes`; nothing if it is malformed.
[[nodiscard]] std::optional<std::size_t> RecordLength(std::span<const std::uint8_t> bytes);

// The record must have a length.
void ReadRecord(const std::uint8_t* record, const Tile& legal, Tile& kings);

}  // namespace miner
