// An entry in the terms of the solving program Popeye, which the editor Olive shares.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/notation/pgn_reader.h"

namespace miner {

struct Problem {
  std::string place;
  std::vector<Tag> tags = {};
  Board men = {};
  absl::Status fault = {};  // Such as a fairy man.
  std::string stipulation = {};
  std::string options = {};  // Their words, with what follows each: "NoCastling e1 Beep 2".
  std::vector<std::string> twins = {};  // The changes, from b) on.
  bool is_zero_position = false;        // Then they are from a) on.
  std::string remarks = {};
  std::string solution = {};

  // "Sg1" or "Pa2b2". Popeye's letters are fixed: S is the knight, and N a fairy piece.
  void AddMen(Color color, const std::string& word);
  void Refuse(const std::string& reason) { fault.Update(absl::InvalidArgumentError(reason)); }
};

// Whether the word is the keyword, which is in lower case, or its first three letters or more.
[[nodiscard]] bool Abbreviates(std::string_view word, std::string_view keyword);

[[nodiscard]] GameRecord RecordOf(Problem problem, const ReadingOptions& options);

}  // namespace miner
