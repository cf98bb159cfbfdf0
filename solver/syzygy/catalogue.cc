#include "solver/syzygy/catalogue.h"

#include <algorithm>
#include <set>
#include <vector>

#include "absl/strings/str_cat.h"
#include "platform/files/file.h"
#include "platform/status.h"
#include "solver/syzygy/fault.h"

namespace miner {

namespace fs = std::filesystem;

namespace {

std::set<Material> WithOneMoreMan(const std::set<Material>& materials) {
  std::set<Material> larger;
  for (const Material& material : materials) {
    for (const Role role : std::span(kRoles).subspan(1)) {
      for (const Color color : kColors) {
        larger.insert(SyzygyTable::Of(material.With({color, role})).material);
      }
    }
  }
  return larger;
}

bool HasSyzygyFile(std::span<const fs::path> entries) {
  return std::any_of(entries.begin(), entries.end(), [](const fs::path& path) {
    return path.extension() == ".rtbw" || path.extension() == ".rtbz";
  });
}

// Takes the entries of one folder, and says whether any is a Syzygy file.
absl::StatusOr<bool> Enlist(std::span<const fs::path> entries, SyzygyCatalogue& catalogue) {
  if (!HasSyzygyFile(entries)) return false;
  ListedSums sums;
  std::error_code error;
  for (const fs::path& path : entries) {
    if (!IsChecksumList(path) || !fs::is_regular_file(path, error)) continue;
    MINER_RETURN_IF_ERROR(ReadChecksumList(path, sums));
  }
  for (const fs::path& path : entries) {
    const auto named = AllSyzygyTables().find(path.filename().string());
    if (named == AllSyzygyTables().end() || catalogue.contains(named->second)) continue;
    SyzygyFile file{named->second, path};
    const std::uint64_t bytes = fs::file_size(path, error);
    if (error) {
      return SyzygyFault(
          absl::StrCat("cannot read the Syzygy file ", path.string(), ": ", error.message()));
    }
    MINER_RETURN_IF_ERROR(file.CheckSize(bytes));
    if (const auto sum = sums.find(named->first); sum != sums.end()) file.listed = sum->second;
    catalogue.emplace(named->second, std::move(file));
  }
  return true;
}

absl::Status EnlistFolder(const fs::path& folder, SyzygyCatalogue& catalogue) {
  const absl::StatusOr<std::vector<fs::path>> entries = ListFolder(folder);
  if (!entries.ok()) {
    return SyzygyFault(
        absl::StrCat("cannot read the Syzygy folder ", folder.string(), ": ",
                     std::generic_category().message(ErrorNumberOf(entries.status())),
                     ". Name the folder of your .rtbw files"));
  }
  MINER_ASSIGN_OR_RETURN(bool has_tables, Enlist(*entries, catalogue));
  for (const fs::path& entry : *entries) {
    // A disk's root has folders that only its owner may list.
    const absl::StatusOr<std::vector<fs::path>> within = ListFolder(entry);
    if (!within.ok()) continue;
    MINER_ASSIGN_OR_RETURN(const bool has_more, Enlist(*within, catalogue));
    has_tables = has_tables || has_more;
  }
  if (has_tables) return absl::OkStatus();
  return SyzygyFault(absl::StrCat(folder.string(),
                                  " holds no Syzygy tables. Name the folder of files such as "
                                  "KRvK.rtbw"));
}

}  // namespace

const std::map<std::string, SyzygyTable>& AllSyzygyTables() {
  static const auto kTables = [] {
    std::map<std::string, SyzygyTable> tables;
    std::set<Material> materials = {Material()};
    for (int men = 3; men <= kMostSyzygyMen; ++men) {
      materials = WithOneMoreMan(materials);
      for (const Material& material : materials) {
        const SyzygyTable results{material, SyzygyTable::Kind::kResults};
        const SyzygyTable dtz{material, SyzygyTable::Kind::kDtz};
        tables.emplace(results.FileName(), results);
        if (men <= kMostSyzygyDtzMen) tables.emplace(dtz.FileName(), dtz);
      }
    }
    return tables;
  }();
  return kTables;
}

absl::Status SyzygyFile::Damaged(const std::string& cause) const {
  return SyzygyFault(absl::StrCat("the Syzygy file ", path.string(), " is damaged: ", cause,
                                  ". Download it again"));
}

// A table is padded to whole cache lines, and its checksum follows.
absl::Status SyzygyFile::CheckSize(std::uint64_t bytes) const {
  if (bytes > 64 && bytes % 64 == 16) return absl::OkStatus();
  return Damaged(absl::StrCat("no whole table has ", bytes, " bytes"));
}

absl::StatusOr<SyzygyCatalogue> ListSyzygyFiles(std::span<const fs::path> folders) {
  SyzygyCatalogue catalogue;
  for (const fs::path& folder : folders) MINER_RETURN_IF_ERROR(EnlistFolder(folder, catalogue));
  for (const auto& [table, file] : catalogue) {
    if (table.kind == SyzygyTable::Kind::kResults) return catalogue;
  }
  return SyzygyFault(
      "the Syzygy folders hold no tables of results. Name the folder of files such as KRvK.rtbw "
      "too");
}

std::vector<fs::path> FoldersWithSyzygyFiles(std::span<const fs::path> folders) {
  const auto entries_of = [](const fs::path& folder) {
    return ListFolder(folder).value_or(std::vector<fs::path>());
  };
  std::vector<fs::path> found;
  for (const fs::path& folder : folders) {
    const std::vector<fs::path> entries = entries_of(folder);
    if (HasSyzygyFile(entries)) found.push_back(folder);
    for (const fs::path& entry : entries) {
      if (HasSyzygyFile(entries_of(entry))) found.push_back(entry);
    }
  }
  return found;
}

}  // namespace miner
