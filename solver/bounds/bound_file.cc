#include "solver/bounds/bound_file.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "platform/status.h"
#include "solver/tiles/tile_index.h"

namespace miner {
namespace {

constexpr FileFormat kBoundsFormat{0x44425F72656E696D /* "miner_BD" */, kBoundsFormatVersion,
                                   "a file of bounds"};
constexpr std::uint64_t kVersionOfFrames = 3;  // Of the table format.

constexpr std::size_t kEntryWords = 5;  // Before its frames.
constexpr std::uint64_t kLargestListBytes = std::uint64_t{1} << 30;
constexpr std::uint64_t kHasDepths = 4;
constexpr std::uint64_t kIsExact = 8;
constexpr std::array kMen = {Role::kQueen, Role::kRook, Role::kBishop, Role::kKnight, Role::kPawn};

using Words = std::span<const std::uint64_t>;

std::uint64_t WordOf(const Material& material) {
  std::uint64_t word = 0;
  for (const Color color : kColors) {
    for (const Role role : kMen)
      word = word << 4 | static_cast<std::uint64_t>(material.Count(Piece{color, role}));
  }
  return word;
}

Material MaterialOf(std::uint64_t word) {
  Material material;
  int shift = 40;
  for (const Color color : kColors) {
    for (const Role role : kMen) {
      shift -= 4;
      for (auto count = word >> shift & 15; count > 0; --count)
        material = material.With({color, role});
    }
  }
  return material;
}

absl::Status ReadList(const File& file, const Frame& frame, WordBuffer& list) {
  if (frame.size > kLargestListBytes || frame.size % sizeof(std::uint64_t) != 0)
    return MalformedIndex();
  return ReadFrame(file, frame, list);
}

std::size_t FrameCountOf(const Material& material, std::uint64_t flags) {
  return BlockCount(TileIndex::TileCount(material)) * ((flags & kHasDepths) != 0 ? 2 : 1);
}

}  // namespace

BoundEntry::Key BoundEntry::KeyOf(const Slice& slice) {
  return {WordOf(slice.material), slice.pawns[Color::kWhite].bits(),
          slice.pawns[Color::kBlack].bits()};
}

BoundTable BoundEntry::Table() const {
  return {.material = MaterialOf(key[0]),
          .contents = {{{Bitboard(key[1]), Bitboard(key[2])}}, {}, kVersionOfFrames},
          .claim = kClaims[flags & 3],
          .metric = (flags & kHasDepths) != 0 ? Metric::kDtz : Metric::kResult,
          .is_exact = (flags & kIsExact) != 0,
          .generation = static_cast<std::uint32_t>(flags >> 32),
          .success = success,
          .support = support};
}

// A file that somebody has renamed gets a number too.
BoundFileId IdOfBounds(const std::filesystem::path& file) {
  const std::string stem = file.stem().string();
  std::uint64_t number = 0;
  if (stem.size() != 16 || !absl::SimpleHexAtoi(stem, &number))
    number = Checksum(std::as_bytes(std::span(stem)));
  return BoundFileId{number};
}

std::string NameOfBounds(BoundFileId file) {
  return absl::StrCat(absl::Hex(static_cast<std::uint64_t>(file), absl::kZeroPad16),
                      std::string(kBoundsExtension));
}

std::filesystem::path FiledPathOf(const std::filesystem::path& file) {
  const std::filesystem::path folder = file.parent_path();
  return (folder.filename() == kFiledFolder ? folder : folder / kFiledFolder) /
         NameOfBounds(IdOfBounds(file));
}

std::uint64_t BoundTable::Bytes() const {
  std::uint64_t bytes = 0;
  for (const Frame& frame : contents.frames) bytes += frame.size;
  return bytes;
}

bool BoundTable::Supersedes(const BoundTable& other, Claim wanted) const {
  const std::int64_t sign = wanted.aim == Aim::kWin ? 1 : -1;
  return std::tuple(is_exact, sign * success, generation) >
         std::tuple(other.is_exact, sign * other.success, other.generation);
}

std::uint64_t BoundTable::NextSerial() {
  static std::atomic<std::uint64_t> serial = 0;
  return ++serial;
}

std::filesystem::path BoundsFolder(const std::filesystem::path& data_dir, Rules rules) {
  return data_dir / "bounds" / RulesName(rules);
}

absl::StatusOr<std::shared_ptr<BoundFile>> BoundFile::Open(const std::filesystem::path& path,
                                                           Rules rules) {
  return ReadTwiceIfDamaged([&]() -> absl::StatusOr<std::shared_ptr<BoundFile>> {
    auto file = std::make_shared<BoundFile>(path, rules);
    MINER_RETURN_IF_ERROR(file->ReadDirectory());
    return file;
  });
}

absl::StatusOr<std::shared_ptr<BoundFile>> BoundFile::Create(const std::filesystem::path& data_dir,
                                                             Rules rules) {
  auto file = std::make_shared<BoundFile>(
      BoundsFolder(data_dir, rules) / (UniqueName() + std::string(kBoundsExtension)), rules);
  MINER_ASSIGN_OR_RETURN(file->writer_,
                         FileWriter::Create(file->path_, kBoundsFormat, Durability::kUnsynced));
  return file;
}

absl::StatusOr<std::shared_ptr<const File>> BoundFile::Handle() const {
  if (writer_) return writer_->file();
  absl::StatusOr<File> file = File::Open(path_);
  if (absl::IsNotFound(file.status())) file = File::Open(FiledPathOf(path_));
  MINER_RETURN_IF_ERROR(file.status());
  return std::make_shared<const File>(*std::move(file));
}

absl::Status BoundFile::ReadDirectory() {
  MINER_ASSIGN_OR_RETURN(const auto file, Handle());
  std::array<std::uint64_t, kFrameWords> footer{};
  MINER_ASSIGN_OR_RETURN(const FileEnds ends, ReadEnds(*file, kBoundsFormat, footer));
  size_ = ends.size;
  MINER_ASSIGN_OR_RETURN(const std::vector<Frame> directory, FramesWithin(footer, size_));
  WordBuffer list;
  MINER_RETURN_IF_ERROR(ReadList(*file, directory.front(), list));

  Words words = list.words();
  if (words.size() < 2 || words[1] > (words.size() - 2) / 3) return MalformedIndex();
  if (words[0] != static_cast<std::uint64_t>(rules_))
    return absl::UnimplementedError("it was solved under other rules");
  words = words.subspan(2 + 3 * words[1]);
  if (words.size() % (1 + kFrameWords) != 0) return MalformedIndex();
  for (; !words.empty(); words = words.subspan(1 + kFrameWords)) {
    const Material material = MaterialOf(words[0]);
    MINER_ASSIGN_OR_RETURN(const auto index, FramesWithin(words.subspan(1, kFrameWords), size_));
    if (TileIndex::PieceCount(material) > kManyPieces) return MalformedIndex();
    indexes_.emplace(material, index.front());
  }
  return absl::OkStatus();
}

std::vector<Material> BoundFile::Materials() const {
  std::vector<Material> materials;
  for (const auto& [material, index] : indexes_) materials.push_back(material);
  return materials;
}

absl::Status BoundFile::VisitIndex(
    const Material& material,
    absl::FunctionRef<void(const BoundEntry&, std::vector<Frame>)> visit) const {
  const auto index = indexes_.find(material);
  if (index == indexes_.end()) return absl::OkStatus();
  MINER_ASSIGN_OR_RETURN(const auto file, Handle());
  WordBuffer list;
  MINER_RETURN_IF_ERROR(ReadList(*file, index->second, list));
  const BoundFileId id = IdOfBounds(path_);
  for (Words words = list.words(); !words.empty();) {
    if (words.size() < kEntryWords) return MalformedIndex();
    const Slice slice{material, {{Bitboard(words[0]), Bitboard(words[1])}}};
    BoundEntry entry{BoundEntry::KeyOf(slice), words[2], static_cast<std::int64_t>(words[3]),
                     words[4], id};
    words = words.subspan(kEntryWords);
    const std::size_t count = kFrameWords * FrameCountOf(material, entry.flags);
    if (!slice.IsWellFormed() || words.size() < count) return MalformedIndex();
    const Words own = words.first(count);
    entry.frames = {index->second.offset + index->second.size - words.size_bytes(),
                    own.size_bytes(), Checksum(std::as_bytes(own))};
    MINER_ASSIGN_OR_RETURN(std::vector<Frame> frames, FramesWithin(own, size_));
    visit(entry, std::move(frames));
    words = words.subspan(count);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<BoundTable>> BoundFile::TablesOf(const Material& material) {
  std::vector<BoundTable> tables;
  MINER_RETURN_IF_ERROR(
      VisitIndex(material, [&](const BoundEntry& entry, std::vector<Frame> frames) {
        BoundTable& table = tables.emplace_back(entry.Table());
        table.contents.frames = std::move(frames);
        table.file = shared_from_this();
      }));
  return tables;
}

absl::StatusOr<std::vector<BoundEntry>> BoundFile::Entries() const {
  std::vector<BoundEntry> entries;
  const auto add = [&entries](const BoundEntry& entry, const std::vector<Frame>& /*frames*/) {
    entries.push_back(entry);
  };
  for (const auto& [material, index] : indexes_) MINER_RETURN_IF_ERROR(VisitIndex(material, add));
  return entries;
}

absl::Status BoundFile::Complete(const BoundEntry& entry, BoundTable& table) {
  if (entry.frames.size != sizeof(Frame) * FrameCountOf(table.material, entry.flags))
    return MalformedIndex();
  MINER_ASSIGN_OR_RETURN(const auto file, Handle());
  MINER_ASSIGN_OR_RETURN(const std::uint64_t end, file->Size());
  WordBuffer list;
  MINER_RETURN_IF_ERROR(ReadList(*file, entry.frames, list));
  MINER_ASSIGN_OR_RETURN(table.contents.frames, FramesWithin(list.words(), end));
  table.file = shared_from_this();
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<const Block>> BoundFile::Read(const BoundTable& table,
                                                             const BlockId& id) const {
  return ReadTwiceIfDamaged([&]() -> absl::StatusOr<std::shared_ptr<const Block>> {
    MINER_ASSIGN_OR_RETURN(const auto file, Handle());
    return ReadPackedBlock(*file, {rules_, table.material, table.metric}, table.contents, id);
  });
}

absl::Status BoundFile::TakeOver(BoundTable& table) {
  MINER_ASSIGN_OR_RETURN(const auto file, table.file->Handle());
  std::vector<Frame> frames;
  frames.reserve(table.contents.frames.size());
  std::vector<std::byte> bytes;
  for (const Frame& frame : table.contents.frames) {
    bytes.resize(frame.size);
    MINER_RETURN_IF_ERROR(ReadFrame(*file, frame, bytes));
    MINER_ASSIGN_OR_RETURN(frames.emplace_back(), Append(bytes));
  }
  table.contents.frames = std::move(frames);
  table.file = shared_from_this();
  return absl::OkStatus();
}

absl::Status BoundFile::Seal(std::vector<const BoundTable*> tables) {
  std::stable_sort(tables.begin(), tables.end(),
                   [](const auto* a, const auto* b) { return a->material < b->material; });
  std::vector<std::uint64_t> directory = {static_cast<std::uint64_t>(rules_), 0};
  std::vector<std::uint64_t> index;
  for (std::size_t at = 0; at < tables.size(); ++at) {
    const BoundTable& table = *tables[at];
    const std::uint64_t flags =
        table.claim.index() | (table.metric == Metric::kResult ? 0 : kHasDepths) |
        (table.is_exact ? kIsExact : 0) | std::uint64_t{table.generation} << 32;
    for (const Color color : kColors) index.push_back(table.contents.pawns[color].bits());
    index.insert(index.end(), {flags, static_cast<std::uint64_t>(table.success), table.support});
    ListFrames(table.contents.frames, index);
    if (at + 1 < tables.size() && tables[at + 1]->material == table.material) continue;
    MINER_ASSIGN_OR_RETURN(const Frame frame, writer_->AppendWords(index));
    indexes_.emplace(table.material, frame);
    directory.push_back(WordOf(table.material));
    ListFrames({&frame, 1}, directory);
    index.clear();
  }
  MINER_ASSIGN_OR_RETURN(const Frame frame, writer_->AppendWords(directory));
  MINER_RETURN_IF_ERROR(writer_->Publish(WordsOf(frame)));
  size_ = writer_->size();
  writer_.reset();
  return absl::OkStatus();
}

}  // namespace miner
