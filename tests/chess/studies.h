// Files of studies held in strings, and what is read from them.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "chess/notation/fen.h"
#include "chess/notation/pgn_writer.h"
#include "chess/notation/study.h"
#include "chess/notation/study_reader.h"
#include "tests/support/status.h"

namespace miner {

inline const std::string kRetiFen = "7K/8/k1P5/7p/8/8/8/8 w - - 0 1";
inline const std::string kSaavedraBoard = "8/8/1KP5/3r4/8/8/8/k7";

inline std::vector<GameRecord> ReadStudies(const std::string& bytes,
                                           const ReadingOptions& options = {}) {
  StudyReader reader(TextInput::FromBytes(bytes, "file", options));
  std::vector<GameRecord> records;
  while (std::optional<GameRecord> record = reader.Next()) records.push_back(*std::move(record));
  return records;
}

// The only one.
inline GameRecord ReadStudy(const std::string& bytes, const ReadingOptions& options = {}) {
  const std::vector<GameRecord> records = ReadStudies(bytes, options);
  EXPECT_EQ(records.size(), 1) << bytes;
  return records.at(0);
}

inline std::string TableOf(const std::string& position, const std::string& solution) {
  return "fen,solution\n" + position + ",\"" + solution + "\"\n";
}

inline std::string PgnOf(const std::string& position, const std::string& rest) {
  return "[FEN \"" + position + "\"]\n" + rest;
}

// Or else the fault.
inline std::string MovesIn(const GameRecord& record) {
  return record.fault.ok() ? ToMoveText(record.game.value()) : std::string(record.fault.message());
}

inline std::string WarningsIn(const GameRecord& record) {
  return absl::StrJoin(record.warnings, "\n");
}

inline Stipulation TaskIn(const GameRecord& record) {
  return HeadingOf(record.game.value()).stipulation;
}

}  // namespace miner
