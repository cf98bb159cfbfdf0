#include "platform/files/output_path.h"

#include <cerrno>
#include <optional>
#include <ostream>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "platform/files/draft.h"
#include "platform/files/file_faults.h"
#include "platform/files/native_files.h"
#include "platform/files/paths.h"
#include "platform/status.h"

namespace miner {

namespace fs = std::filesystem;

namespace {

using WriteText = absl::FunctionRef<absl::Status(std::ostream&)>;
using Sink = absl::FunctionRef<absl::Status(std::span<const std::byte>)>;

std::string CannotWritePath(const fs::path& path, int error) {
  if (error == EBUSY) return std::string(FileError("write", path, error).message());
  return absl::StrCat("cannot write ", path.string(), ": ", std::generic_category().message(error));
}

// The path, and each that its links lead to.
std::vector<fs::path> ChainOfLinks(const fs::path& path) {
  constexpr std::size_t kMostLinks = 40;
  std::error_code error;
  std::vector<fs::path> chain = {AbsolutePath(path)};
  while (chain.size() < kMostLinks) {
    const fs::path next = fs::read_symlink(chain.back(), error);
    if (error) break;
    chain.push_back(chain.back().parent_path() / next);
  }
  return chain;
}

class SinkBuffer final : public std::streambuf {
 public:
  explicit SinkBuffer(Sink sink) : sink_(sink) { setp(room_.data(), room_.data() + room_.size()); }

  absl::Status Finish() {
    Drain();
    return status_;
  }

 private:
  int_type overflow(int_type next) override {
    Drain();
    if (!status_.ok()) return traits_type::eof();
    return next == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(next));
  }

  void Drain() {
    if (status_.ok()) status_ = sink_(std::as_bytes(std::span(pbase(), pptr())));
    setp(pbase(), epptr());
  }

  Sink sink_;
  std::vector<char> room_ = std::vector<char>(1 << 16);
  absl::Status status_;
};

absl::Status WriteToSink(Sink sink, WriteText write) {
  SinkBuffer buffer(sink);
  std::ostream out(&buffer);
  MINER_RETURN_IF_ERROR(write(out));
  return buffer.Finish();
}

absl::Status WriteToStream(const fs::path& path, WriteText text) {
  const std::optional<native::Handle> own = native::OwnStream(ChainOfLinks(path));
  const native::Handle stream = own ? *own : native::Open(path, native::Opening::kToWrite);
  if (stream < 0) return FileError("write to", path, errno);
  const absl::Cleanup closing = [&] {
    if (!own) native::Close(stream);
  };
  const auto sink = [&](std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
      const std::int64_t done =
          IsFaulted(FileCall::kWrite, path) ? -1 : native::Write(stream, bytes, std::nullopt);
      if (done < 0) return FileError("write to", path, errno);
      bytes = bytes.subspan(static_cast<std::size_t>(done));
    }
    return absl::OkStatus();
  };
  return WriteToSink(sink, text);
}

absl::Status ReplaceFile(const fs::path& path, WriteText text) {
  MINER_RETURN_IF_ERROR(CheckWritable(path));
  MINER_ASSIGN_OR_RETURN(Draft draft, Draft::Of(RealPath(path)));
  std::uint64_t end = 0;
  const auto sink = [&](std::span<const std::byte> bytes) {
    return draft.file()->WriteAt(std::exchange(end, end + bytes.size()), bytes);
  };
  MINER_RETURN_IF_ERROR(WriteToSink(sink, text));
  return draft.Publish();
}

}  // namespace

bool IsStream(const fs::path& path) {
  return native::IsDevice(path) || native::OwnStream(ChainOfLinks(path));
}

fs::path RealPath(const fs::path& path) {
  const fs::path last = ChainOfLinks(path).back();
  const std::optional<fs::path> folder = CanonicalPath(last.parent_path());
  return folder ? *folder / last.filename() : last;
}

absl::Status CheckWritable(const fs::path& path) {
  if (IsStream(path)) return absl::OkStatus();
  const fs::path real = RealPath(path);
  std::error_code ignored;
  if (fs::is_directory(real, ignored)) {
    return absl::InvalidArgumentError(CannotWritePath(path, EISDIR));
  }
  if (!native::MayWrite(real.parent_path()) || (!native::MayWrite(real) && errno != ENOENT)) {
    return absl::InvalidArgumentError(CannotWritePath(path, errno));
  }
  return absl::OkStatus();
}

absl::Status WriteToPath(const fs::path& path, WriteText write) {
  // Only an error of this file is told in its name; the writer's own is passed on as it is.
  absl::Status writers;
  const auto noted = [&](std::ostream& out) { return writers = write(out); };
  absl::Status status = IsStream(path) ? WriteToStream(path, noted) : ReplaceFile(path, noted);
  if (!writers.ok() || ErrorNumberOf(status) == 0) return status;
  return Reworded(status, CannotWritePath(path, ErrorNumberOf(status)));
}

}  // namespace miner
