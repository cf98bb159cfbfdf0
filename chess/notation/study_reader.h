// Studies from a file of any kind: PGN, Olive, Popeye, a table, typed entries, or a position a line
// (FEN, EPD or lists of men). The content tells the kind, and each becomes a game with the usual
// tags: see study.h.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/notation/pgn_reader.h"
#include "chess/notation/study_table.h"

namespace miner {

class StudyReader {
 public:
  // "-" is standard input.
  static absl::StatusOr<StudyReader> Open(const std::string& path,
                                          const ReadingOptions& options = {});
  // A file if there is one of that name; otherwise the argument is itself a position.
  static absl::StatusOr<StudyReader> OpenFileOrPosition(const std::string& argument,
                                                        const ReadingOptions& options = {});

  explicit StudyReader(TextInput input);
  // Gives just this game.
  StudyReader(const std::string& name, const Game& game);
  // Gives these, which were read before with those options.
  StudyReader(std::vector<GameRecord> records, const ReadingOptions& options);

  // Nothing at the end. A faulty study is a record with a fault, and reading goes on.
  std::optional<GameRecord> Next();

  // To be asked at the end: an error if the input could not be read or held nothing.
  [[nodiscard]] absl::Status status() const;
  [[nodiscard]] double FractionRead() const { return input_->FractionRead(); }
  [[nodiscard]] const ReadingOptions& options() const { return input_->options(); }

 private:
  using ReadRecord = std::function<std::optional<GameRecord>()>;

  ReadRecord FindKind();
  ReadRecord ReaderOfTable(StudyTable table, const std::vector<std::string>& title);
  ReadRecord Refuse(const std::string& what);

  std::unique_ptr<TextInput> input_;
  ReadRecord read_;
  std::vector<std::string> first_warnings_;
  absl::Status refusal_;  // Of the whole file.
  bool has_records_ = false;
};

}  // namespace miner
