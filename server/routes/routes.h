// The JSON routes. Each reads its fields, calls the workbench, and answers with a view.
#pragma once

#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

#include "platform/status.h"
#include "server/fields.h"
#include "server/jobs.h"
#include "workbench/workbench.h"

namespace miner {

inline constexpr std::size_t kMostJsonBytes = std::size_t{2} << 20;
inline constexpr std::size_t kMostStudyFileBytes = std::size_t{16} << 20;
inline constexpr std::size_t kMostCollectionBytes = std::size_t{512} << 20;

// Chosen by whoever starts the server, never by a page.
struct Equipment {
  EngineRequest engine = {};
  SyzygyFolders syzygy = {};
  std::filesystem::path data_dir = {};               // The workbench's.
  std::optional<std::string> online = std::nullopt;  // A tablebase server that is always asked.
};

using Answer = absl::StatusOr<Json>;

// Each once, and no more than a page can show.
class WarningList final : public Progress {
 public:
  void Warn(std::string_view message) override;

  std::vector<std::string> messages;
};

// What every route has to hand. It outlives the jobs.
struct Site {
  const Workbench& workbench;
  Equipment equipment;
  Jobs jobs = {};

  // For work that takes a moment.
  template <typename Request>
  auto Do(const Request& request) const {
    Job job;
    return workbench.Run(request, job);
  }

  // The same, and adds its "warnings" to the view of its result.
  template <typename Request, typename View>
  Answer AnswerWithWarnings(const Request& request, View view) const {
    WarningList warnings;
    Job job({}, &warnings);
    MINER_ASSIGN_OR_RETURN(const auto result, workbench.Run(request, job));
    Json answer = view(result);
    answer["warnings"] = warnings.messages;
    return answer;
  }
};

struct Call {
  std::string id;    // What the path has in the place of its pattern's group.
  Fields fields;     // Of a JSON body, and otherwise of the query.
  std::string file;  // The body, for a route that takes a file.
};

enum class HttpMethod : std::uint8_t { kGet, kPost, kDelete };

struct Route {
  HttpMethod method;
  const char* path;  // A regular expression, for what follows "v1/".
  Answer (*answer)(Site&, Call&);
  std::size_t most_file_bytes = 0;  // If not 0, the body is a file.
};

std::span<const Route> BoardRoutes();
std::span<const Route> MiningRoutes();
std::span<const Route> JudgingRoutes();
std::span<const Route> OwnStudyRoutes();
std::span<const Route> LibraryRoutes();
std::span<const Route> JobRoutes();
std::span<const Route> FieldRoutes();

// Fields and answers that several routes share.
Tolerance ReadTolerance(Fields& fields);
// The equipment's server; or that of Lichess, if the field "online" asks for one.
std::optional<std::string> ReadOnline(const Site& site, Fields& fields);
ReadingOptions ReadReadingOptions(Fields& fields);
// Takes the call's file, with its name, encoding and language.
StudySource TakeUpload(Call& call);
Answer EmptyAnswer(const absl::Status& status);

template <typename Id>
Id IdOf(const Call& call) {
  return static_cast<Id>(std::stoll(call.id));
}

}  // namespace miner
