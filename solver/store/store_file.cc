#include "solver/store/store_file.h"

#include "absl/strings/str_cat.h"

namespace miner {
namespace {

constexpr std::uint64_t kSyncedStretchBytes = std::uint64_t{1} << 20;
constexpr std::uint64_t kLastPlausibleVersion = 255;

}  // namespace

absl::StatusOr<FileEnds> ReadEnds(const File& file, const FileFormat& format,
                                  std::span<std::uint64_t> footer) {
  MINER_ASSIGN_OR_RETURN(const std::uint64_t size, file.Size());
  std::array<std::uint64_t, 2> header{};
  if (size < sizeof(header) + footer.size_bytes()) return absl::DataLossError("it is cut short");
  MINER_RETURN_IF_ERROR(file.ReadAt(0, std::as_writable_bytes(std::span(header))));
  const auto [mark, version] = header;
  if (mark != format.mark || version == 0 || version > kLastPlausibleVersion)
    return absl::DataLossError(absl::StrCat("it does not begin like ", format.name));
  if (version > format.version) {
    return absl::UnimplementedError(
        absl::StrCat("it has format version ", version, ", from a later release of miner"));
  }
  MINER_RETURN_IF_ERROR(file.ReadAt(size - footer.size_bytes(), std::as_writable_bytes(footer)));
  return FileEnds{version, size};
}

absl::StatusOr<std::unique_ptr<FileWriter>> FileWriter::Create(const std::filesystem::path& path,
                                                               const FileFormat& format,
                                                               Durability durability) {
  MINER_ASSIGN_OR_RETURN(Draft draft, Draft::Beside(path));
  std::unique_ptr<FileWriter> writer(new FileWriter(std::move(draft), durability));
  MINER_RETURN_IF_ERROR(writer->AppendWords(std::array{format.mark, format.version}).status());
  return writer;
}

absl::StatusOr<Frame> FileWriter::Append(std::span<const std::byte> bytes) {
  MINER_ASSIGN_OR_RETURN(const Frame frame, AppendFrame(*file(), size_, bytes));
  // Publish then has little to wait for. Other threads may still be writing in the latest stretch.
  const std::uint64_t stretches = (frame.offset + frame.size) / kSyncedStretchBytes;
  if (durability_ == Durability::kSynced && stretches > frame.offset / kSyncedStretchBytes &&
      stretches >= 2)
    file()->StartSync((stretches - 2) * kSyncedStretchBytes, kSyncedStretchBytes);
  return frame;
}

absl::Status FileWriter::Publish(std::span<const std::uint64_t> footer) {
  MINER_RETURN_IF_ERROR(AppendWords(footer).status());
  MINER_RETURN_IF_ERROR(draft_.Publish(durability_));
  file()->Unlock();
  return absl::OkStatus();
}

void ListFrames(std::span<const Frame> frames, std::vector<std::uint64_t>& index) {
  for (const Frame& frame : frames) {
    for (const std::uint64_t word : WordsOf(frame)) index.push_back(word);
  }
}

absl::StatusOr<std::vector<Frame>> FramesWithin(std::span<const std::uint64_t> words,
                                                std::uint64_t end) {
  std::vector<Frame> frames;
  frames.reserve(words.size() / kFrameWords);
  for (; words.size() >= kFrameWords; words = words.subspan(kFrameWords)) {
    if (words[0] > end || words[1] > end - words[0]) return MalformedIndex();
    frames.push_back({words[0], words[1], words[2]});
  }
  return frames;
}

absl::Status MalformedIndex() { return absl::DataLossError("its index is malformed"); }

void ReportUnusable(const std::filesystem::path& file, const absl::Status& cause,
                    Progress& progress) {
  if (absl::IsNotFound(cause)) return;  // Pruned meanwhile.
  const bool is_damaged = absl::IsDataLoss(cause);
  progress.Warn(absl::StrCat("the table file ", file.string(),
                             is_damaged ? " is damaged (" : " is not used (", cause.message(),
                             "); what it held will be solved again"));
  if (is_damaged && !IsInBatch()) RemoveFile(file).IgnoreError();
}

bool RemoveIfAbandoned(const std::filesystem::path& path) {
  return !IsInBatch() && IsAbandonedDraft(path) && RemoveFile(path).ok();
}

}  // namespace miner
