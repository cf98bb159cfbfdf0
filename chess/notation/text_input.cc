#include "chess/notation/text_input.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "platform/files/stream_input.h"
#include "platform/status.h"
#include "platform/text/decoder.h"

namespace miner {
namespace {

bool IsAsciiOrUtf8(const std::string& bytes) {
  return std::all_of(bytes.begin(), bytes.end(),
                     [](char byte) { return absl::ascii_isascii(byte); }) ||
         IsUtf8(bytes);
}

std::string FromWindows1252(std::string bytes) {
  constexpr std::string_view kUnassigned = "\x81\x8D\x8F\x90\x9D";
  std::replace_if(
      bytes.begin(), bytes.end(),
      [&](char byte) { return kUnassigned.find(byte) != std::string_view::npos; }, '?');
  const std::unique_ptr<Decoder> decoder = Decoder::From("WINDOWS-1252");
  return decoder ? decoder->TakePrefix(bytes) : "";
}

}  // namespace

std::string ToUtf8(std::string bytes) {
  return IsAsciiOrUtf8(bytes) ? std::move(bytes) : FromWindows1252(std::move(bytes));
}

// Bytes from memory or from a stream, already converted if their encoding is known.
class TextInput::Source {
 public:
  Source(std::string bytes, std::string encoding)
      : pending_(std::move(bytes)), encoding_(std::move(encoding)) {}
  Source(std::unique_ptr<StreamInput> stream, std::string encoding)
      : stream_(std::move(stream)), size_(stream_->size()), encoding_(std::move(encoding)) {}

  // Empty at the end.
  absl::StatusOr<std::string> Next() {
    while (true) {
      MINER_RETURN_IF_ERROR(ReadWholeCharacter());
      if (std::exchange(at_start_, false)) MINER_RETURN_IF_ERROR(ChooseDecoder());
      if (!decoder_) return std::exchange(pending_, {});
      const std::size_t size = pending_.size();
      std::string text = decoder_->TakePrefix(pending_);
      if (!text.empty() || size == 0) return text;
      if (pending_.size() == size) {
        return absl::InvalidArgumentError(
            absl::StrCat("the ", encoding_, " text is damaged, or is in another encoding"));
      }
    }
  }

  [[nodiscard]] double FractionRead() const {
    return size_ == 0 ? 0 : std::min(1.0, static_cast<double>(read_) / static_cast<double>(size_));
  }

 private:
  absl::Status ReadWholeCharacter() {
    constexpr std::size_t kLongestCharacter = 4;
    while (stream_ && pending_.size() < kLongestCharacter) {
      MINER_ASSIGN_OR_RETURN(const std::string block, stream_->ReadBlock());
      if (block.empty()) stream_.reset();
      pending_ += block;
      read_ += block.size();
    }
    return absl::OkStatus();
  }

  absl::Status ChooseDecoder() {
    if (encoding_.empty() &&
        (pending_.starts_with("\xFF\xFE") || pending_.starts_with("\xFE\xFF"))) {
      encoding_ = "UTF-16";
    }
    if (encoding_.empty()) return absl::OkStatus();
    decoder_ = Decoder::From(encoding_);
    return decoder_ ? absl::OkStatus() : ParseEncoding(encoding_).status();
  }

  std::unique_ptr<StreamInput> stream_;
  std::uint64_t size_ = 0;
  std::uint64_t read_ = 0;
  std::string pending_;
  bool at_start_ = true;
  std::string encoding_;
  std::unique_ptr<Decoder> decoder_;
};

absl::StatusOr<TextInput> TextInput::Open(const std::string& path, const ReadingOptions& options) {
  const std::string name = path == "-" ? "standard input" : path;
  auto stream = path == "-" ? StreamInput::Open(std::nullopt) : StreamInput::Open(path);
  if (!stream.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat("cannot read ", name, ": ", stream.status().message()));
  }
  return TextInput(std::make_unique<Source>(*std::move(stream), options.encoding), name, options);
}

TextInput TextInput::FromBytes(std::string bytes, std::string name, const ReadingOptions& options) {
  return {std::make_unique<Source>(std::move(bytes), options.encoding), std::move(name), options};
}

TextInput::TextInput(std::unique_ptr<Source> source, std::string name, ReadingOptions options)
    : source_(std::move(source)), name_(std::move(name)), options_(std::move(options)) {}
TextInput::TextInput(TextInput&&) noexcept = default;
TextInput& TextInput::operator=(TextInput&&) noexcept = default;
TextInput::~TextInput() = default;

bool TextInput::ReadLine(std::string& line) {
  if (!unread_.empty()) {
    line = std::move(unread_.back());
    unread_.pop_back();
    ++line_number_;
    return true;
  }
  line.clear();
  bool ended = false;
  while (!ended && status_.ok() && (offset_ < buffer_.size() || Refill())) {
    if (std::exchange(after_carriage_return_, false) && buffer_[offset_] == '\n') ++offset_;
    const std::size_t start = offset_;
    while (offset_ < buffer_.size() && buffer_[offset_] != '\n' && buffer_[offset_] != '\r') {
      ++offset_;
    }
    line.append(buffer_, start, offset_ - start);
    // Programs in C may write the NUL that ends each string.
    if (line.find('\0', std::max<std::size_t>(line.size() - (offset_ - start), 2) - 1) <
        line.size() - 1) {
      return Fail("this is not a text file, for it has a NUL byte; save it as UTF-8");
    }
    if (line.size() > kLongestLine) return Fail("the line is longer than 16 MiB");
    ended = offset_ < buffer_.size();
    if (ended) after_carriage_return_ = buffer_[offset_++] == '\r';
  }
  if (!status_.ok() || (!ended && line.empty())) return false;
  std::erase(line, '\0');
  // Files that were joined have a byte-order mark in the middle.
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  while (line.starts_with(kByteOrderMark)) line.erase(0, kByteOrderMark.size());
  // DOS ended files with control-Z.
  if (line.ends_with('\x1A')) line.pop_back();
  ++line_number_;
  if (IsAsciiOrUtf8(line)) return true;
  line = FromWindows1252(std::move(line));
  if (!std::exchange(has_met_windows_1252_, true)) {
    const std::string& setting = options_.encoding_setting;
    warning_ = absl::StrCat(Place(),
                            ": this is not UTF-8, and is read as Windows-1252; if letters come out "
                            "wrong, name the encoding",
                            setting.empty() ? "" : " with ", setting);
  }
  return true;
}

std::optional<std::string> TextInput::TakeWarning() { return std::exchange(warning_, {}); }

void TextInput::UnreadLine(std::string line) {
  unread_.push_back(std::move(line));
  --line_number_;
}

std::string TextInput::Place(std::optional<std::size_t> line) const {
  return absl::StrCat(name_, ":", line.value_or(line_number_));
}

double TextInput::FractionRead() const { return source_->FractionRead(); }

bool TextInput::Refill() {
  absl::StatusOr<std::string> block = source_->Next();
  if (!block.ok()) {
    status_ = {block.status().code(),
               absl::StrCat(Place(line_number_ + 1), ": ", block.status().message())};
    return false;
  }
  buffer_ = *std::move(block);
  offset_ = 0;
  return !buffer_.empty();
}

bool TextInput::Fail(const std::string& reason) {
  status_ = absl::InvalidArgumentError(absl::StrCat(Place(line_number_ + 1), ": ", reason));
  return false;
}

}  // namespace miner
