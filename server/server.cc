// The only file that speaks HTTP.
#include "server/server.h"

#include <httplib.h>

#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "chess/version.h"
#include "platform/memory/byte_sizes.h"
#include "platform/processes/sockets.h"
#include "platform/status.h"
#include "reports/pages/page.h"
#include "server/gate.h"

namespace miner {
namespace {

// Each open connection holds a thread, and a browser keeps six.
constexpr std::size_t kConnectionThreads = 32;
constexpr std::size_t kRequestsPerConnection = 1000;

int HttpStatusOf(const absl::Status& status) {
  switch (status.code()) {
    case absl::StatusCode::kOk:
      return 200;
    case absl::StatusCode::kInvalidArgument:
      return 400;
    case absl::StatusCode::kPermissionDenied:
      return 403;
    case absl::StatusCode::kNotFound:
      return 404;
    case absl::StatusCode::kOutOfRange:
      return 413;
    case absl::StatusCode::kResourceExhausted:
      return 429;
    default:
      return 500;
  }
}

// Through a provider, since the library would compress a plain body, which takes seconds.
void Send(std::string text, const char* type, httplib::Response& response) {
  const std::size_t size = text.size();
  response.set_content_provider(
      size, type,
      [text = std::move(text)](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        return offset + length <= text.size() && sink.write(text.data() + offset, length);
      });
}

void Reply(const Answer& answer, httplib::Response& response) {
  response.status = HttpStatusOf(answer.status());
  Send(answer.ok() ? CompactJson(*answer)
                   : CompactJson({{"error", ServersWords(std::string(answer.status().message()))}}),
       "application/json", response);
}

absl::StatusOr<std::string> ReadBody(const httplib::Request& request,
                                     const httplib::ContentReader& reader, std::size_t most) {
  if (request.is_multipart_form_data())
    return absl::InvalidArgumentError("send the file itself, not a form");
  std::string body;
  std::size_t size = 0;
  // What is too long is read and dropped, since a client may not listen before it has sent all.
  const bool is_whole = reader([&](const char* bytes, std::size_t count) {
    size += count;
    if (size <= most) body.append(bytes, count);
    return size <= 2 * kMostCollectionBytes;
  });
  if (size > most)
    return absl::OutOfRangeError(absl::StrCat("this may be at most ", BytesText(most)));
  if (!is_whole) return absl::InvalidArgumentError("the request was cut short");
  return body;
}

Answer Follow(const Route& route, Site& site, const httplib::Request& request,
              const httplib::ContentReader* reader) {
  Json fields = Json::object();
  for (const auto& [name, value] : request.params) fields[name] = value;
  std::string body;
  if (reader != nullptr) {
    const bool is_file = route.most_file_bytes > 0;
    MINER_ASSIGN_OR_RETURN(
        body, ReadBody(request, *reader, is_file ? route.most_file_bytes : kMostJsonBytes));
    if (!is_file && !body.empty()) {
      MINER_ASSIGN_OR_RETURN(fields, ParseJson(body));
    }
  }
  Call call{request.matches.size() > 1 ? request.matches.str(1) : "", Fields(fields),
            std::move(body)};
  return route.answer(site, call);
}

// The library would cut any answer to a Range, and wait for the end of a body that has no length,
// which in HTTP is empty. It lends its own request as const.
void AskForWholeMessages(const httplib::Request& lent) {
  auto& request = const_cast<httplib::Request&>(lent);
  request.ranges.clear();
  if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding")) {
    request.set_header("Content-Length", "0");
  }
}

class HttpServer final : public Server {
 public:
  HttpServer(const Workbench& workbench, Equipment equipment)
      : site_{workbench, std::move(equipment)} {
    http_.new_task_queue = [] { return new httplib::ThreadPool(kConnectionThreads); };
    http_.set_tcp_nodelay(true).set_keep_alive_max_count(kRequestsPerConnection);
    // The library's own options would let a second server share the port.
    http_.set_socket_options(
        [](socket_t socket) { KeepPortToItself(static_cast<std::intptr_t>(socket)); });
    http_.set_default_headers({{"Cache-Control", "no-store"},
                               {"Referrer-Policy", "same-origin"},
                               {"X-Content-Type-Options", "nosniff"},
                               {"X-Frame-Options", "DENY"}});
  }

  absl::Status Bind(int port) {
    const int bound = port == 0                             ? http_.bind_to_any_port(kLoopback)
                      : http_.bind_to_port(kLoopback, port) ? port
                                                            : -1;
    if (bound < 0) {
      return absl::UnavailableError(
          absl::StrCat("cannot listen on port ", port, ": it is in use, or not allowed"));
    }
    gate_ = Gate(bound);
    AddGuards();
    AddPage();
    for (const auto routes : {BoardRoutes(), JobRoutes(), MiningRoutes(), JudgingRoutes(),
                              OwnStudyRoutes(), LibraryRoutes(), FieldRoutes()}) {
      for (const Route& route : routes) AddRoute(route);
    }
    return absl::OkStatus();
  }

  [[nodiscard]] std::string Address() const override { return gate_.Address(); }

  absl::Status Run(std::stop_token stop) override {
    std::atomic<bool> has_ended = false;
    bool was_stopped = false;
    const std::jthread listener([&] {
      was_stopped = http_.listen_after_bind();
      has_ended = true;
      has_ended.notify_one();
    });
    // Until it runs, the library takes no notice of a stop.
    while (!http_.is_running() && !has_ended) std::this_thread::yield();
    const std::stop_callback on_stop(stop, [this] {
      site_.jobs.StopAll();
      http_.stop();
    });
    has_ended.wait(false);
    return was_stopped ? absl::OkStatus() : absl::UnavailableError("cannot accept connections");
  }

 private:
  static Caller CallerOf(const httplib::Request& request) {
    Caller caller{request.get_header_value("Host"), std::nullopt, request.path};
    if (request.has_header("Origin")) caller.origin = request.get_header_value("Origin");
    return caller;
  }

  // A tab from before a restart has an old secret. What it gets holds no secret either: the script
  // asks the browser whether it has seen the new address.
  bool SendWayBack(const httplib::Request& request, httplib::Response& response) const {
    const bool wants_page = request.method == "GET" &&
                            request.get_header_value("Accept").starts_with("text/html") &&
                            gate_.AdmitHost(CallerOf(request)).ok();
    if (!wants_page) return false;
    response.status = 403;
    Send(HtmlPage(Json::object(), {WayBackScript(), ReportStyle(), true}),
         "text/html; charset=utf-8", response);
    return true;
  }

  void SendPage(httplib::Response& response) const {
    response.status = 200;
    Send(page_, "text/html; charset=utf-8", response);
  }

  // The library gives up at a header of over 8 KiB. A browser sends one when other programs on this
  // machine have left cookies, since those ignore ports. The page needs none, and itself sends
  // none.
  void AnswerUnreadRequest(const httplib::Request& request, httplib::Response& response) const {
    response.set_header("Connection", "close");
    if (request.method == "GET" && request.path == gate_.root() &&
        gate_.Admit(CallerOf(request)).ok()) {
      return SendPage(response);
    }
    if (SendWayBack(request, response)) return;
    Reply(absl::InvalidArgumentError("the request is not well-formed HTTP, or its address or a "
                                     "header, such as its cookies, is longer than 8 KiB"),
          response);
  }

  void AddGuards() {
    using Verdict = httplib::Server::HandlerResponse;
    http_.set_pre_routing_handler(
        [this](const httplib::Request& request, httplib::Response& response) {
          AskForWholeMessages(request);
          const absl::Status admitted = gate_.Admit(CallerOf(request));
          if (admitted.ok()) return Verdict::Unhandled;
          response.set_header("Connection", "close");
          if (!SendWayBack(request, response)) Reply(admitted, response);
          return Verdict::Handled;
        });
    http_.set_exception_handler([](const httplib::Request& /*request*/, httplib::Response& response,
                                   const std::exception_ptr& thrown) {
      try {
        std::rethrow_exception(thrown);
      } catch (const std::exception& error) {
        Reply(absl::InternalError(error.what()), response);
      }
    });
    http_.set_error_handler(httplib::Server::HandlerWithResponse(
        [this](const httplib::Request& request, httplib::Response& response) {
          if (response.has_header("Content-Type")) return Verdict::Unhandled;
          AskForWholeMessages(request);
          if (response.status == 404) {
            Reply(absl::NotFoundError("there is no such route"), response);
          } else {
            AnswerUnreadRequest(request, response);
          }
          return Verdict::Handled;
        }));
  }

  void AddPage() {
    const Json about = {{"version", Version()},
                        {"most_study_file_bytes", kMostStudyFileBytes},
                        {"most_collection_bytes", kMostCollectionBytes}};
    page_ = HtmlPage(about, {LiveScript(), LiveStyle(), true});
    http_.Get(gate_.root(), [this](const httplib::Request& /*request*/,
                                   httplib::Response& response) { SendPage(response); });
    http_.Get(gate_.root() + "v1/about",
              [about](const httplib::Request& /*request*/, httplib::Response& response) {
                Reply(about, response);
              });
  }

  void AddRoute(const Route& route) {
    const std::string pattern = gate_.root() + "v1/" + route.path;
    const auto without_body = [this, &route](const httplib::Request& request,
                                             httplib::Response& response) {
      Reply(Follow(route, site_, request, nullptr), response);
    };
    if (route.method == HttpMethod::kGet) http_.Get(pattern, without_body);
    if (route.method == HttpMethod::kDelete) http_.Delete(pattern, without_body);
    if (route.method != HttpMethod::kPost) return;
    http_.Post(pattern, [this, &route](const httplib::Request& request, httplib::Response& response,
                                       const httplib::ContentReader& reader) {
      Reply(Follow(route, site_, request, &reader), response);
    });
  }

  Site site_;
  Gate gate_{0};
  std::string page_;
  httplib::Server http_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> Server::Listen(const Workbench& workbench,
                                                       Equipment equipment, int port) {
  auto server = std::make_unique<HttpServer>(workbench, std::move(equipment));
  MINER_RETURN_IF_ERROR(server->Bind(port));
  return server;
}

}  // namespace miner
