find_package(Boost REQUIRED)
find_package(hwy REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(nettle REQUIRED IMPORTED_TARGET nettle)
find_library(FATHOM fathom REQUIRED)

miner_library(
  solver
  PUBLIC miner::chess absl::cord absl::flat_hash_map TBB::tbb
  PRIVATE Boost::headers hwy::hwy PkgConfig::zstd PkgConfig::xxhash PkgConfig::nettle
          ${FATHOM})

# Solving is too slow to work with at less than this, in any build.
target_compile_options(miner_solver PRIVATE -O2)

# Tuned for no processor in particular, GCC clears and copies a tile with string instructions, which
# take several times as long. Tuning selects no instruction that an older processor lacks.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_compile_options(miner_solver PRIVATE -mtune=znver2)
endif()

# Highway includes a kernel file once for each instruction set, so each must stand alone.
file(GLOB kernels kernels/*.cc)
set_source_files_properties(
  ${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                        COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL)")
