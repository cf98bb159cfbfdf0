// From one study to others: its cures and twins, and introductions to it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "miner/composing/composition.h"
#include "miner/composing/introductions.h"
#include "miner/composing/neighbours.h"
#include "workbench/engine_request.h"
#include "workbench/reading.h"

namespace miner {

// The job's budget bounds the tables of other materials, and says whether the study's own may take
// hours.
struct ComposingStart {
  StudySource source;
  std::optional<std::string> line = std::nullopt;  // As typed. Otherwise the source's, if any.
  std::optional<Goal> goal = std::nullopt;         // Otherwise the source's, if any.
  Tolerance tolerance = {};
  Rules rules = Rules::kCodex;
  std::size_t written_out = 0;  // How many of each list to make whole studies of.
  EngineRequest engine = {};    // For finds past the tables.
};

struct FindNeighboursRequest {
  ComposingStart start;
  Listener<PastTheTables<Neighbourhood>> found = nullptr;  // Before any is written out.
};

// The games go with the first entries of the lists of the same names.
struct FoundNeighbours {
  Neighbourhood neighbourhood;
  std::vector<Game> same_idea = {};
  std::vector<Game> twins = {};
  OpinedStudies opined = {};
  EngineFaults engine = {};
};

struct FindIntroductionsRequest {
  ComposingStart start;
  std::optional<int> moves = std::nullopt;  // For these two, see IntroductionsRequest.
  std::optional<std::size_t> width = std::nullopt;
  Listener<PastTheTables<Introductions>> found = nullptr;  // Before any is written out.
  std::vector<Piece> add = {};  // See IntroductionsRequest for these too.
  bool forcing = false;
  bool any_diagram = false;
};

struct FoundIntroductions {
  Introductions introductions;
  std::vector<Game> studies = {};  // Of the first that were found.
  OpinedStudies opined = {};
  EngineFaults engine = {};
};

struct ComposeRequest {
  ComposingStart start;
  std::optional<std::string> run = std::nullopt;  // Its best finds take the place of the source.
  Wishes wishes = {};
  std::string pattern = {};  // That of the wishes, as typed.
  int minutes = 3;
  std::optional<std::uint64_t> rounds = std::nullopt;
  std::size_t top = CompositionRequest().top;
  Listener<Composition> so_far = nullptr;
};

struct Composed {
  Composition composition;
  EngineFaults engine = {};
};

}  // namespace miner
