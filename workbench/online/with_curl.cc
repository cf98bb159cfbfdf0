#include <curl/curl.h>

#include "absl/strings/str_cat.h"
#include "chess/version.h"
#include "workbench/online/http_client.h"

namespace miner {
namespace {

std::size_t AppendToBody(char* bytes, std::size_t /*one*/, std::size_t count, void* target) {
  std::string& body = *static_cast<std::string*>(target);
  if (body.size() + count > kMostHttpBytes) return 0;
  body.append(bytes, count);
  return count;
}

int IsToStop(void* progress, curl_off_t /*unused*/, curl_off_t /*unused*/, curl_off_t /*unused*/,
             curl_off_t /*unused*/) {
  return static_cast<const Progress*>(progress)->IsStopped() ? 1 : 0;
}

}  // namespace

absl::StatusOr<HttpAnswer> HttpClient::Get(const std::string& url,
                                           std::chrono::milliseconds patience,
                                           const Progress& progress) {
  if (!handle_) handle_ = std::shared_ptr<void>(curl_easy_init(), curl_easy_cleanup);
  CURL* const curl = handle_.get();
  HttpAnswer answer;
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_USERAGENT, absl::StrCat("miner/", Version()).c_str());
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(patience.count()));
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, AppendToBody);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &answer.body);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, IsToStop);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &progress);
  const CURLcode code = curl_easy_perform(curl);
  if (code == CURLE_ABORTED_BY_CALLBACK) return CheckNotStopped(&progress);
  if (code == CURLE_WRITE_ERROR) return absl::UnavailableError("its answer is too long");
  if (code != CURLE_OK) return absl::UnavailableError(curl_easy_strerror(code));
  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  answer.status = static_cast<int>(status);
  return answer;
}

}  // namespace miner
