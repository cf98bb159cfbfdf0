// What thread_local would be, did not mingw-w64 free such an object before it runs its destructor.
#pragma once

#include <pthread.h>

#include <type_traits>

namespace miner {

// The calling thread's own object, which the lambda makes at that thread's first call, and which
// goes when the thread ends. Each lambda in the source has its own.
template <typename Make, typename Object = std::invoke_result_t<Make>>
[[nodiscard]] Object& OfThisThread(Make make) {
  thread_local Object* object = nullptr;
  if (object != nullptr) return *object;
  static const pthread_key_t kOwner = [] {
    pthread_key_t key{};
    pthread_key_create(&key, [](void* owned) { delete static_cast<Object*>(owned); });
    return key;
  }();
  object = new Object(make());
  pthread_setspecific(kOwner, object);
  return *object;
}

}  // namespace miner
