// The routes of a tourney's director and judge: its entries, their verdicts, and the award.
#include <array>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "platform/status.h"
#include "reports/award/award.h"
#include "reports/pages/tourney_page.h"
#include "server/routes/routes.h"
#include "workbench/requests/study_fields.h"

namespace miner {
namespace {

Json TourneyIdJson(TourneyId id) { return {{"id", id}}; }

Answer KeepTourney(Site& site, Call& call) {
  const KeepTourneyRequest request{TakeUpload(call)};
  MINER_RETURN_IF_ERROR(call.fields.status());
  return site.AnswerWithWarnings(request, TourneyIdJson);
}

Answer BeginTourney(Site& site, Call& call) {
  call.fields.Require("name");
  const BeginTourneyRequest request{call.fields.Text("name")};
  MINER_RETURN_IF_ERROR(call.fields.status());
  return site.AnswerWithWarnings(request, TourneyIdJson);
}

Answer ListTourneys(Site& site, Call& /*call*/) {
  return site.AnswerWithWarnings(ListTourneysRequest(), [](const std::vector<TourneyState>& all) {
    Json list = Json::array();
    for (const TourneyState& tourney : all) list.push_back(TourneyHeadJson(tourney));
    return Json{{"tourneys", std::move(list)}};
  });
}

OpenTourneyRequest OpeningOf(const Site& site, TourneyId id) {
  return {.id = id, .syzygy = site.equipment.syzygy, .engine = site.equipment.engine};
}

Answer ShowTourney(Site& site, Call& call) {
  OpenTourneyRequest request = OpeningOf(site, IdOf<TourneyId>(call));
  request.judging.anonymize = call.fields.Flag("anonymize");
  const std::int64_t known = call.fields.Number("known").value_or(0);
  MINER_RETURN_IF_ERROR(call.fields.status());
  return site.AnswerWithWarnings(
      request, [known](const JudgedTourney& tourney) { return TourneyJson(tourney, known); });
}

Answer ShowAward(Site& site, Call& call) {
  MINER_RETURN_IF_ERROR(call.fields.status());
  return site.AnswerWithWarnings(
      OpeningOf(site, IdOf<TourneyId>(call)),
      [](const JudgedTourney& tourney) { return AwardJson(tourney.state); });
}

std::optional<int> ReadEntryNumber(Fields& fields, const char* name) {
  const std::optional<std::int64_t> number = fields.Number(name, 1, kMostTourneyEntries);
  return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

Answer AddEntries(Site& site, Call& call) {
  const AddEntriesRequest request{IdOf<TourneyId>(call), TakeUpload(call),
                                  ReadEntryNumber(call.fields, "corrects")};
  if (!request.source.reading.encoding.empty())
    call.fields.Fault("encoding", "is a setting of the whole tourney");
  MINER_RETURN_IF_ERROR(call.fields.status());
  return site.AnswerWithWarnings(request, [](const std::vector<int>& numbers) {
    return Json{{"numbers", numbers}};
  });
}

std::optional<std::vector<int>> ReadJudgesOrder(Fields& fields) {
  if (fields.Part("order") == nullptr) return std::nullopt;
  std::vector<int> order;
  for (const Json* const number : fields.Parts("order")) {
    if (number->is_number_integer() && *number >= 1 && *number <= kMostTourneyEntries) {
      order.push_back(number->get<int>());
    } else {
      fields.Fault("order", "must be a list of entries' numbers");
    }
  }
  return order;
}

Answer AmendOneTourney(Site& site, Call& call) {
  Fields& fields = call.fields;
  const Amendment amendment{.name = fields.GivenText("name"),
                            .judge = fields.GivenText("judge"),
                            .preface = fields.GivenText("preface"),
                            .encoding = fields.GivenText("encoding"),
                            .tolerance = fields.Parsed("tolerate", ParseTolerance),
                            .indicators = fields.GivenFlag("indicators"),
                            .order = ReadJudgesOrder(fields),
                            .entry = ReadEntryNumber(fields, "entry"),
                            .composer = fields.GivenText("composer"),
                            .distinction = fields.GivenText("distinction"),
                            .comment = fields.GivenText("comment"),
                            .withdrawn = fields.GivenFlag("withdrawn")};
  fields.Parsed("encoding", ParseEncoding);
  if (amendment.name) fields.Require("name");
  if (amendment.composer || amendment.distinction || amendment.comment || amendment.withdrawn)
    fields.Require("entry");
  MINER_RETURN_IF_ERROR(fields.status());
  return EmptyAnswer(site.Do(AmendTourneyRequest{IdOf<TourneyId>(call), amendment}));
}

Answer RemoveTourney(Site& site, Call& call) {
  return EmptyAnswer(site.Do(RemoveTourneyRequest{IdOf<TourneyId>(call)}));
}

absl::StatusOr<JobLabel> LabelOfCheck(const Site& site, const OpenTourneyRequest& request) {
  MINER_ASSIGN_OR_RETURN(const std::vector<TourneyState> all, site.Do(ListTourneysRequest()));
  const auto tourney = std::ranges::find(all, request.id, &TourneyState::id);
  if (tourney == all.end()) {
    return absl::NotFoundError(
        absl::StrCat("the library has no tourney ", static_cast<std::int64_t>(request.id)));
  }
  return JobLabel{"check",
                  "Checking " + (tourney->is_named_after_file ? "a tourney" : tourney->name),
                  {{"tourney", request.id}, {"anonymize", request.judging.anonymize}}};
}

Answer StartChecking(Site& site, Call& call) {
  Fields& fields = call.fields;
  fields.Require("tourney");
  OpenTourneyRequest asked =
      OpeningOf(site, static_cast<TourneyId>(fields.Number("tourney", 1).value_or(0)));
  asked.online = ReadOnline(site, fields);
  asked.judging.indicators = IndicatorDetail::kNone;
  Budget budget;
  FieldTable table;
  DeclareJudging(table, asked.judging, budget);
  fields.Read(table);
  if (fields.Part("tolerate") != nullptr) asked.tolerance = asked.judging.tolerance;
  if (fields.Part("indicators") != nullptr) asked.indicators = asked.judging.indicators;
  const CheckTourneyRequest request{asked, fields.Flag("again"), VerdictToKeep, LikenessesToKeep};
  MINER_RETURN_IF_ERROR(fields.status());
  MINER_ASSIGN_OR_RETURN(JobLabel label, LabelOfCheck(site, asked));
  const auto work = [&site, request](Job& job, const News& tell) -> Answer {
    CheckTourneyRequest told = request;
    told.judged = [&](const std::string& sheets) -> absl::Status {
      for (const Json& sheet : Json::parse(sheets)) MINER_RETURN_IF_ERROR(tell(sheet));
      return absl::OkStatus();
    };
    MINER_ASSIGN_OR_RETURN(const JudgedTourney tourney, site.workbench.Run(told, job));
    return TourneyReportJson(tourney);
  };
  return site.jobs.Start(std::move(label), work, budget);
}

}  // namespace

std::span<const Route> JudgingRoutes() {
  static constexpr std::array kRoutes = {
      Route{HttpMethod::kPost, "tourneys", KeepTourney, kMostStudyFileBytes},
      Route{HttpMethod::kPost, "tourneys/new", BeginTourney},
      Route{HttpMethod::kGet, "tourneys", ListTourneys},
      Route{HttpMethod::kGet, R"(tourneys/(\d{1,9}))", ShowTourney},
      Route{HttpMethod::kPost, R"(tourneys/(\d{1,9}))", AmendOneTourney},
      Route{HttpMethod::kDelete, R"(tourneys/(\d{1,9}))", RemoveTourney},
      Route{HttpMethod::kPost, R"(tourneys/(\d{1,9})/entries)", AddEntries, kMostStudyFileBytes},
      Route{HttpMethod::kGet, R"(tourneys/(\d{1,9})/award)", ShowAward},
      Route{HttpMethod::kPost, "jobs/check", StartChecking}};
  return kRoutes;
}

}  // namespace miner
