find_package(Boost REQUIRED)
find_package(hwy REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(nettle REQUIRED IMPORTED_TARGET nettle)

# Without Fathom all works but the reading of Syzygy files. -DFATHOM=OFF leaves it out.
find_library(FATHOM fathom)
if(FATHOM)
  set(unused_door syzygy/without_fathom.cc)
else()
  message(STATUS "No Fathom: this build will not read Syzygy files")
  set(unused_door syzygy/fathom.cc)
endif()

miner_library(
  solver
  PUBLIC miner::chess absl::cord absl::flat_hash_map TBB::tbb
  PRIVATE Boost::headers hwy::hwy PkgConfig::zstd PkgConfig::xxhash PkgConfig::nettle
  WITHOUT ${unused_door})
if(FATHOM)
  target_link_libraries(miner_solver PRIVATE ${FATHOM})
endif()

# Solving is too slow to work with at less than this, in any build.
target_compile_options(miner_solver PRIVATE -O2)

# Tuned for no processor in particular, GCC clears and copies a tile with string instructions, which
# take several times as long. Tuning selects no instruction that an older processor lacks.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_compile_options(miner_solver PRIVATE -mtune=znver2)
  # GCC 12 can misalign the temporary that receives a returned tile, and yet store to it as aligned.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(miner_solver PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
endif()

# Highway includes a kernel file once for each instruction set, so each must stand alone.
file(GLOB kernels kernels/*.cc)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
