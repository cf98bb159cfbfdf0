#include "solver/retrograde/checkpoints.h"

#include "absl/strings/str_cat.h"
#include "platform/files/draft.h"
#include "platform/status.h"
#include "solver/retrograde/calendar_file.h"
#include "solver/retrograde/listing.h"
#include "solver/store/pack.h"

namespace miner {
namespace {

// Raise it whenever the state, or what the loop makes of it, changes. A checkpoint of another
// version is passed over, which costs time and nothing else.
constexpr std::uint64_t kCheckpointVersion = 1;

struct CheckpointHeader {
  std::uint64_t magic = 0x50435F72656E696D;  // "miner_CP"
  std::uint64_t version = kCheckpointVersion;
  std::uint64_t grade = 0;
  std::uint64_t attacker = 0;
  std::uint64_t next_ply = 0;
  std::uint64_t checksum = 0;  // Of the words above and the index that follows.
};

std::uint64_t ChecksumOf(CheckpointHeader header, std::span<const Frame> index,
                         std::uint64_t seed) {
  header.checksum = 0;
  return Checksum(std::as_bytes(index), Checksum(std::as_bytes(std::span(&header, 1)), seed));
}

std::filesystem::path WithEnding(std::filesystem::path stem, std::string_view part) {
  return (stem += part) += kCheckpointExtension;
}

}  // namespace

std::optional<Checkpoints> Checkpoints::TryLock(const std::filesystem::path& folder,
                                                const SliceTask& task, Clock::duration interval,
                                                int work_per_saving) {
  std::filesystem::path stem =
      folder / absl::StrCat(MetricName(task.metric), "-",
                            absl::Hex(task.slice.pawns[Color::kWhite].bits()), "-",
                            absl::Hex(task.slice.pawns[Color::kBlack].bits()));
  std::optional<File> log_file = File::TryLock(WithEnding(stem, "-log"));
  if (!log_file) return std::nullopt;
  Checkpoints checkpoints(std::move(stem), *std::move(log_file), task, interval, work_per_saving);
  checkpoints.ReadIndex(BlockCount(TileIndex::TileCount(task.slice.material))).IgnoreError();
  return checkpoints;
}

Checkpoints::Checkpoints(std::filesystem::path stem, File log_file, const SliceTask& task,
                         Clock::duration interval, int work_per_saving)
    : stem_(std::move(stem)),
      log_file_(std::move(log_file)),
      interval_(interval),
      work_per_saving_(work_per_saving),
      due_(Clock::now() + interval) {
  const std::string name =
      absl::StrCat(RulesName(task.rules), " ", task.slice.Name(), " ", MetricName(task.metric));
  seed_ = Checksum(std::as_bytes(std::span(name)));
}

absl::Status Checkpoints::ReadIndex(std::size_t blocks) {
  std::optional<File> locked = File::TryLock(WithEnding(stem_, "-state"));
  if (!locked) return absl::NotFoundError("");
  state_file_ = std::make_shared<const File>(*std::move(locked));
  CheckpointHeader header;
  frames_.resize(blocks);
  MINER_RETURN_IF_ERROR(state_file_->ReadAt(0, std::as_writable_bytes(std::span(&header, 1))));
  MINER_RETURN_IF_ERROR(
      state_file_->ReadAt(sizeof(header), std::as_writable_bytes(std::span(frames_))));
  if (header.version == kCheckpointVersion &&
      header.checksum == ChecksumOf(header, frames_, seed_)) {
    stage_ = {static_cast<Grade>(header.grade), static_cast<Color>(header.attacker),
              Plies(static_cast<int>(header.next_ply))};
  }
  return absl::OkStatus();
}

absl::Status Checkpoints::Restore(ByColor<Attack>& attacks) const {
  const SliceTask& task = attacks[Color::kWhite].task;
  return TryBlocks(frames_.size(), task.threaded, [&](std::size_t first, std::size_t last) {
    for (std::size_t block = first; block < last; ++block) {
      MINER_RETURN_IF_ERROR(CheckNotStopped(task.progress));
      WordBuffer words;
      MINER_RETURN_IF_ERROR(ReadFrame(*state_file_, frames_[block], words));
      MINER_RETURN_IF_ERROR(RestoreBlock(attacks, *stage_, block, words.words()));
    }
    return absl::OkStatus();
  });
}

absl::Status Checkpoints::SaveIfDue(ByColor<Attack>& attacks, const Stage& stage) {
  const Clock::time_point start = Clock::now();
  if (start < due_) return absl::OkStatus();
  MINER_RETURN_IF_ERROR(Save(attacks, stage));
  const Clock::time_point end = Clock::now();
  due_ = end + std::max(interval_, work_per_saving_ * (end - start));
  return absl::OkStatus();
}

absl::Status Checkpoints::Save(ByColor<Attack>& attacks, const Stage& stage) {
  Attack& attack = attacks[stage.attacker];
  UnlistWins(attack);
  for (PlyLosses& losses : attack.losses) UnlistLosses(attack, losses);
  MINER_RETURN_IF_ERROR(attack.log.MoveToDisk());
  MINER_ASSIGN_OR_RETURN(Draft draft, Draft::Of(WithEnding(stem_, "-state")));
  const File& file = *draft.file();
  std::vector<Frame> index(attack.blocks());
  std::atomic<std::uint64_t> end = sizeof(CheckpointHeader) + std::span(index).size_bytes();
  MINER_RETURN_IF_ERROR(
      TryBlocks(index.size(), attack.task.threaded, [&](std::size_t first, std::size_t last) {
        WordBuffer words;
        for (std::size_t block = first; block < last; ++block) {
          MINER_RETURN_IF_ERROR(CheckNotStopped(attack.task.progress));
          words.clear();
          SaveBlock(attacks, stage, block, words);
          MINER_ASSIGN_OR_RETURN(index[block],
                                 AppendFrame(file, end, std::as_bytes(words.words())));
        }
        return absl::OkStatus();
      }));
  if (const CalendarFile* days = attack.task.calendar_file) MINER_RETURN_IF_ERROR(days->status());
  CheckpointHeader header{.grade = static_cast<std::uint64_t>(stage.grade),
                          .attacker = static_cast<std::uint64_t>(stage.attacker),
                          .next_ply = static_cast<std::uint64_t>(stage.next_ply.count())};
  header.checksum = ChecksumOf(header, index, seed_);
  MINER_RETURN_IF_ERROR(file.WriteAt(0, std::as_bytes(std::span(&header, 1))));
  MINER_RETURN_IF_ERROR(file.WriteAt(sizeof(header), std::as_bytes(std::span(index))));
  MINER_RETURN_IF_ERROR(log_file_.Sync());
  state_file_.reset();  // Windows replaces no file that is open.
  MINER_RETURN_IF_ERROR(draft.Publish());
  state_file_ = draft.file();
  has_saved_ = true;
  return absl::OkStatus();
}

void Checkpoints::Remove() const {
  for (const std::string_view part : {"-state", "-log"})
    RemoveFile(WithEnding(stem_, part)).IgnoreError();
}

}  // namespace miner
