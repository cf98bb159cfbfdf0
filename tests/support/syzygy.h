// Real Syzygy files of three and four men, which lie outside the project, and mock ones.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "solver/syzygy/files.h"
#include "tests/support/temp_folder.h"
#include "tests/support/unwrap.h"

namespace miner {

// Its tests are skipped without the files.
class WithSyzygyFiles : public testing::Test {
 protected:
  static std::filesystem::path RealFolder() {
    return std::filesystem::path(MINER_SOURCE_DIR) / "../shared/data/syzygy";
  }

  static std::string RealBytes(const std::string& name) {
    std::ostringstream bytes;
    bytes << std::ifstream(RealFolder() / name, std::ios::binary).rdbuf();
    return bytes.str();
  }

  static void CopyRealFiles(TempFolder& folder, std::initializer_list<const char*> names) {
    for (const char* name : names) folder.Write(name, RealBytes(name));
  }

  void SetUp() override {
    if (!std::filesystem::is_directory(RealFolder())) GTEST_SKIP() << "no folder " << RealFolder();
  }
};

inline std::shared_ptr<SyzygyFiles> OpenSyzygy(const std::filesystem::path& folder,
                                               const std::filesystem::path& data_dir) {
  return Unwrap(SyzygyFiles::Open({&folder, 1}, data_dir));
}

// Files with the right names and sizes are enough for planning.
inline void WriteMockSyzygyFiles(TempFolder& folder, int most_men) {
  const std::string mock = folder.Write("mock", std::string(80, '\0'));
  for (const auto& [name, table] : AllSyzygyTables()) {
    if (table.kind == SyzygyTable::Kind::kResults && table.material.MenCount() <= most_men) {
      std::filesystem::create_hard_link(mock, folder.path() / name);
    }
  }
}

}  // namespace miner
