// The one place where a user's file becomes text: lines of UTF-8, read as they arrive.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "chess/notation/reading_options.h"

namespace miner {

// Valid UTF-8 is kept; anything else is read as Windows-1252, which includes Latin-1.
[[nodiscard]] std::string ToUtf8(std::string bytes);

// Unless the options name an encoding, a byte-order mark selects UTF-16, and otherwise each line
// passes through ToUtf8. Lines may end in LF, CRLF or CR.
class TextInput {
 public:
  static constexpr std::size_t kLongestLine = std::size_t{16} << 20;

  // "-" is standard input. A file that cannot be opened is kInvalidArgument.
  static absl::StatusOr<TextInput> Open(const std::string& path,
                                        const ReadingOptions& options = {});
  [[nodiscard]] static TextInput FromBytes(std::string bytes, std::string name,
                                           const ReadingOptions& options = {});

  TextInput(TextInput&&) noexcept;
  TextInput& operator=(TextInput&&) noexcept;
  ~TextInput();

  // Gives false at the end, or after a failure: see status(). The line that fails is left as bytes.
  bool ReadLine(std::string& line);
  // Puts lines back to be read again, the last one first.
  void UnreadLine(std::string line);
  [[nodiscard]] const absl::Status& status() const { return status_; }

  // Gives, once, a note that some line has been read as Windows-1252.
  std::optional<std::string> TakeWarning();

  [[nodiscard]] const ReadingOptions& options() const { return options_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  // Of the line last read, from 1.
  [[nodiscard]] std::size_t line_number() const { return line_number_; }
  // Such as "study.pgn:14", to put in front of a message.
  [[nodiscard]] std::string Place(std::optional<std::size_t> line = std::nullopt) const;
  // From 0 to 1; always 0 for a pipe.
  [[nodiscard]] double FractionRead() const;

 private:
  class Source;

  TextInput(std::unique_ptr<Source> source, std::string name, ReadingOptions options);
  bool Refill();
  bool Fail(const std::string& reason);

  std::unique_ptr<Source> source_;
  std::string name_;
  ReadingOptions options_;
  bool has_met_windows_1252_ = false;
  std::optional<std::string> warning_;
  std::string buffer_;
  std::size_t offset_ = 0;
  bool after_carriage_return_ = false;
  std::vector<std::string> unread_;
  std::size_t line_number_ = 0;
  absl::Status status_;
};

}  // namespace miner
