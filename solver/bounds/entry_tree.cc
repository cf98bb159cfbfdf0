#include "solver/bounds/entry_tree.h"

#include <algorithm>
#include <array>

#include "platform/status.h"

namespace miner {
namespace {

constexpr FileFormat kTreeFormat{0x49425F72656E696D /* "miner_BI" */, 1, "an index of bounds"};
constexpr std::size_t kNodeEntries = 64;
constexpr std::uint64_t kGreatestHeight = 10;
constexpr std::size_t kMostRecentNodes = 256;

// What the footer names.
struct Summit {
  Frame root;
  std::uint64_t height;
  std::uint64_t size;
};

template <typename T>
std::span<std::byte> BytesOfObject(T& object) {
  return std::as_writable_bytes(std::span(&object, 1));
}

// Above the leaves, an entry has the first key of a node, and that node's frame.
class TreeWriter {
 public:
  explicit TreeWriter(std::unique_ptr<FileWriter> file) : file_(std::move(file)) {}

  [[nodiscard]] std::uint64_t bytes() const { return file_->size(); }

  absl::Status Add(const BoundEntry& entry) {
    ++size_;
    leaf_.push_back(entry);
    return leaf_.size() < kNodeEntries ? absl::OkStatus() : WriteNode(std::exchange(leaf_, {}));
  }

  absl::Status Finish() {
    if (!leaf_.empty()) MINER_RETURN_IF_ERROR(WriteNode(leaf_));
    std::uint64_t height = 0;
    for (; parents_.size() > 1; ++height) {
      const EntryTree::Node level = std::exchange(parents_, {});
      for (std::span<const BoundEntry> rest = level; !rest.empty();) {
        const std::size_t count = std::min(kNodeEntries, rest.size());
        MINER_RETURN_IF_ERROR(WriteNode(rest.first(count)));
        rest = rest.subspan(count);
      }
    }

    Summit summit{parents_.front().frames, height, size_};
    MINER_ASSIGN_OR_RETURN(const Frame footer, file_->Append(BytesOfObject(summit)));
    return file_->Publish(WordsOf(footer));
  }

 private:
  absl::Status WriteNode(std::span<const BoundEntry> node) {
    MINER_ASSIGN_OR_RETURN(const Frame frame, file_->Append(std::as_bytes(node)));
    parents_.push_back({.key = node.front().key, .frames = frame});
    return absl::OkStatus();
  }

  std::unique_ptr<FileWriter> file_;
  std::uint64_t size_ = 0;
  EntryTree::Node leaf_;
  EntryTree::Node parents_;
};

// Goes through a sorted list, or through a tree a leaf at a time.
struct EntryCursor {
  EntryTree::Node entries = {};
  const EntryTree* tree = nullptr;
  std::vector<Frame> leaves = {};
  std::size_t next_entry = 0;
  std::size_t next_leaf = 0;

  // Null at the end.
  absl::StatusOr<const BoundEntry*> Peek() {
    if (next_entry == entries.size() && next_leaf < leaves.size()) {
      MINER_ASSIGN_OR_RETURN(entries, tree->Read(leaves[next_leaf++]));
      next_entry = 0;
    }
    return next_entry < entries.size() ? &entries[next_entry] : nullptr;
  }
};

// Takes the least entry from every cursor that has it. Nothing at the end.
absl::StatusOr<std::optional<BoundEntry>> TakeLeast(std::span<EntryCursor> cursors) {
  std::optional<BoundEntry> least;
  for (EntryCursor& cursor : cursors) {
    MINER_ASSIGN_OR_RETURN(const BoundEntry* const entry, cursor.Peek());
    if (entry != nullptr && (!least || *entry < *least)) least = *entry;
  }
  for (EntryCursor& cursor : cursors) {
    MINER_ASSIGN_OR_RETURN(const BoundEntry* const entry, cursor.Peek());
    if (entry != nullptr && *entry == least) ++cursor.next_entry;
  }
  return least;
}

}  // namespace

absl::StatusOr<std::unique_ptr<EntryTree>> EntryTree::Open(const std::filesystem::path& path) {
  MINER_ASSIGN_OR_RETURN(File file, File::Open(path));
  std::unique_ptr<EntryTree> tree(new EntryTree(path, std::move(file)));
  MINER_RETURN_IF_ERROR(tree->ReadSummit());
  return tree;
}

absl::Status EntryTree::ReadSummit() {
  std::array<std::uint64_t, kFrameWords> words{};
  MINER_ASSIGN_OR_RETURN(const FileEnds ends, ReadEnds(file_, kTreeFormat, words));
  MINER_ASSIGN_OR_RETURN(const std::vector<Frame> footer, FramesWithin(words, ends.size));
  Summit summit{};
  MINER_RETURN_IF_ERROR(ReadFrame(file_, footer.front(), BytesOfObject(summit)));
  if (summit.height > kGreatestHeight) return absl::DataLossError("it is malformed");
  root_ = summit.root;
  height_ = summit.height;
  size_ = summit.size;
  return absl::OkStatus();
}

absl::StatusOr<EntryTree::Node> EntryTree::Read(const Frame& frame) const {
  const std::uint64_t count = frame.size / sizeof(BoundEntry);
  if (count == 0 || count > kNodeEntries) return absl::DataLossError("it is malformed");
  Node node(count);
  MINER_RETURN_IF_ERROR(ReadFrame(file_, frame, std::as_writable_bytes(std::span(node))));
  return node;
}

absl::StatusOr<std::shared_ptr<const EntryTree::Node>> EntryTree::Recall(const Frame& frame) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = recent_.find(frame.offset); found != recent_.end()) return found->second;
  }
  MINER_ASSIGN_OR_RETURN(Node entries, Read(frame));
  auto node = std::make_shared<const Node>(std::move(entries));
  const std::lock_guard lock(mutex_);
  if (recent_.size() == kMostRecentNodes) recent_.clear();
  recent_.emplace(frame.offset, node);
  memory_.Set(recent_.size() * kNodeEntries * sizeof(BoundEntry));
  return node;
}

absl::Status EntryTree::Find(const BoundEntry::Key& key, std::vector<BoundEntry>& found) {
  return Descend(root_, height_, key, found);
}

absl::Status EntryTree::Descend(const Frame& frame, std::uint64_t height,
                                const BoundEntry::Key& key, std::vector<BoundEntry>& found) {
  MINER_ASSIGN_OR_RETURN(const std::shared_ptr<const Node> node, Recall(frame));
  auto first = std::ranges::lower_bound(*node, key, {}, &BoundEntry::key);
  const auto last = std::ranges::upper_bound(*node, key, {}, &BoundEntry::key);
  if (height == 0) {
    found.insert(found.end(), first, last);
    return absl::OkStatus();
  }
  // The child before may end with this key.
  if (first != node->begin()) --first;
  for (; first != last; ++first)
    MINER_RETURN_IF_ERROR(Descend(first->frames, height - 1, key, found));
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Frame>> EntryTree::Leaves() const {
  std::vector<Frame> level = {root_};
  for (std::uint64_t height = height_; height > 0; --height) {
    for (const Frame& frame : std::exchange(level, {})) {
      MINER_ASSIGN_OR_RETURN(const Node node, Read(frame));
      for (const BoundEntry& child : node) level.push_back(child.frames);
    }
  }
  return level;
}

absl::StatusOr<std::uint64_t> WriteEntryTree(const std::filesystem::path& path,
                                             std::vector<BoundEntry> sorted,
                                             std::span<const EntryTree* const> trees,
                                             absl::FunctionRef<bool(const BoundEntry&)> is_wanted) {
  std::vector<EntryCursor> cursors;
  cursors.push_back({std::move(sorted)});
  for (const EntryTree* tree : trees) {
    MINER_ASSIGN_OR_RETURN(std::vector<Frame> leaves, tree->Leaves());
    cursors.push_back({.tree = tree, .leaves = std::move(leaves)});
  }
  std::optional<TreeWriter> writer;
  while (true) {
    MINER_ASSIGN_OR_RETURN(const std::optional<BoundEntry> entry, TakeLeast(cursors));
    if (!entry) break;
    if (!is_wanted(*entry)) continue;
    if (!writer) {
      MINER_ASSIGN_OR_RETURN(auto file,
                             FileWriter::Create(path, kTreeFormat, Durability::kUnsynced));
      writer.emplace(std::move(file));
    }
    MINER_RETURN_IF_ERROR(writer->Add(*entry));
  }
  if (!writer) return 0;
  MINER_RETURN_IF_ERROR(writer->Finish());
  return writer->bytes();
}

}  // namespace miner
