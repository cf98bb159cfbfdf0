#include "miner/mining/atlas_files.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "chess/notation/fen.h"
#include "miner/mining/zugzwangs.h"
#include "platform/files/draft.h"
#include "platform/status.h"
#include "solver/store/inventory.h"

namespace miner {
namespace {

constexpr int kAtlasVersion = 1;
constexpr const char* kListEnding = ".txt";
constexpr const char* kBorrowedEnding = ".borrowed";

std::string ChecksumLine(std::string_view text) {
  return absl::StrCat(absl::Hex(Checksum(std::as_bytes(std::span(text))), absl::kZeroPad16), "\n");
}

}  // namespace

std::filesystem::path AtlasFiles::PathOf(const Material& material, Metric metric,
                                         const char* ending) const {
  return data_dir_ / "zugzwangs" / RulesName(rules_) /
         absl::StrCat(material.Name(), "-", MetricName(metric), ending);
}

std::string AtlasFiles::Heading(const Material& material, Metric depths) const {
  return absl::StrCat("miner zugzwangs ", kAtlasVersion, " ", RulesName(rules_), " ",
                      material.Name(), " ", MetricName(depths), "\n");
}

absl::StatusOr<std::string> AtlasFiles::ReadRows(const Material& material, Metric depths) const {
  const std::filesystem::path path = PathOf(material, depths, kListEnding);
  MINER_ASSIGN_OR_RETURN(const std::string text, ReadWholeFile(path));
  const std::string heading = Heading(material, depths);
  const std::size_t end = text.size() - std::min(text.size(), ChecksumLine("").size());
  if (end < heading.size() || !text.starts_with(heading) ||
      !text.ends_with(ChecksumLine(std::string_view(text).substr(0, end)))) {
    return absl::DataLossError(path.string() + " is damaged");
  }
  return text.substr(heading.size(), end - heading.size());
}

bool AtlasFiles::Has(const Material& material, Metric depths) const {
  return ReadRows(material, depths).ok();
}

absl::StatusOr<std::vector<Zugzwang>> AtlasFiles::Load(const Material& material,
                                                       Metric depths) const {
  MINER_ASSIGN_OR_RETURN(const std::string rows, ReadRows(material, depths));
  std::vector<Zugzwang> zugzwangs;
  for (const absl::string_view row : absl::StrSplit(rows, '\n', absl::SkipEmpty())) {
    std::vector<std::string> cells = absl::StrSplit(row, '\t');
    cells.resize(4);
    MINER_ASSIGN_OR_RETURN(const Position position, ParseFen(cells[0]));
    Zugzwang zugzwang{position, cells[1] == "full", DepthsLabel(depths)};
    for (const Color to_move : kColors) {
      if (int moves = 0; absl::SimpleAtoi(cells[2 + static_cast<std::size_t>(to_move)], &moves))
        zugzwang.depth[to_move] = moves;
    }
    zugzwangs.push_back(std::move(zugzwang));
  }
  return zugzwangs;
}

absl::Status AtlasFiles::Save(const Material& material, Metric depths,
                              std::span<const Zugzwang> zugzwangs) const {
  std::string text = Heading(material, depths);
  for (const Zugzwang& zugzwang : zugzwangs) {
    absl::StrAppend(&text, ToFen(zugzwang.position), zugzwang.full_point ? "\tfull" : "\thalf");
    for (const Color to_move : kColors) {
      const std::optional<int> moves = zugzwang.depth[to_move];
      absl::StrAppend(&text, "\t", moves ? absl::StrCat(*moves) : "-");
    }
    text += '\n';
  }
  return WriteWholeFile(PathOf(material, depths, kListEnding), text + ChecksumLine(text));
}

absl::Status AtlasFiles::Borrow(const Material& material, Metric metric) const {
  MINER_ASSIGN_OR_RETURN(const auto stored, ListTables(data_dir_, {{material}, rules_, metric}));
  if (!stored.empty()) return absl::OkStatus();
  return WriteWholeFile(PathOf(material, metric, kBorrowedEnding), "");
}

bool AtlasFiles::HasBorrowed(const Material& material) const {
  return std::any_of(kAllMetrics.begin(), kAllMetrics.end(), [&](Metric metric) {
    return File::Open(PathOf(material, metric, kBorrowedEnding)).ok();
  });
}

absl::Status AtlasFiles::DropBorrowed(const Material& material, Progress* progress) const {
  for (const Metric metric : kAllMetrics) {
    const std::filesystem::path note = PathOf(material, metric, kBorrowedEnding);
    if (!File::Open(note).ok()) continue;
    MINER_RETURN_IF_ERROR(
        PruneTables(data_dir_, {{material}, rules_, metric}, Pruning::kAll, progress).status());
    MINER_RETURN_IF_ERROR(RemoveFile(note));
  }
  return absl::OkStatus();
}

}  // namespace miner
