// The way in and out of WebAssembly: ../src/solver/worker.ts is on the other side.
#ifdef __EMSCRIPTEN__

#include <emscripten.h>

#include "page.hpp"

// clang-format off
EM_JS(void, page_read_request, (double address), {
  new Uint8Array(wasmMemory.buffer).set(Module["request"], address);
});
EM_JS(void, page_send, (int channel, double address, double size), {
  Module["receive"](channel, wasmMemory.buffer.slice(address, address + size));
});
// clang-format on

namespace {

enum class Channel : int { reply, progress, numbers };

double address_of(const void* pointer) {
  return static_cast<double>(reinterpret_cast<std::uintptr_t>(pointer));
}

void send(Channel channel, const auto& items) {
  page_send(static_cast<int>(channel), address_of(items.data()),
            static_cast<double>(items.size() * sizeof(items[0])));
}

}  // namespace

void page::send_progress(const std::string& json) { send(Channel::progress, json); }
void page::send_numbers(std::span<const double> numbers) { send(Channel::numbers, numbers); }

extern "C" EMSCRIPTEN_KEEPALIVE void answer_request(unsigned size) {
  std::string request(size, '\0');
  page_read_request(address_of(request.data()));
  send(Channel::reply, page::reply_to(request));
}

#endif
