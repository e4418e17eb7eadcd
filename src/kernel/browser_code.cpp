// Native code where this library is itself WebAssembly: the browser compiles a second module over
// the same memory, and its function joins the table that function pointers index.
#ifdef __EMSCRIPTEN__

#include <emscripten/em_js.h>

#include "kernel/native_code.hpp"
#include "kernel/wasm_module.hpp"

// clang-format off
EM_JS_DEPS(whowins_kernel, "$addFunction,$removeFunction,$getWasmTableEntry");

// Returns 0 if the browser refuses.
EM_JS(unsigned, whowins_load_kernel,
      (unsigned bytes, unsigned size, unsigned call, unsigned visit, unsigned refuel), {
  try {
    const host = {memory: wasmMemory, call: getWasmTableEntry(call),
                  visit: getWasmTableEntry(visit), refuel: getWasmTableEntry(refuel)};
    const module = new WebAssembly.Module(new Uint8Array(wasmMemory.buffer, bytes >>> 0, size));
    return addFunction(new WebAssembly.Instance(module, {host}).exports.run);
  } catch (error) {
    console.warn("The rules will be interpreted:", error);
    return 0;
  }
});

EM_JS(void, whowins_drop_kernel, (unsigned function_index), { removeFunction(function_index); });
// clang-format on

namespace whowins::kernel {
namespace {

/// Pointers have 64 bits in C++, but the memory is lowered to 32.
std::uint32_t narrowed(auto* pointer) {
  return static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(pointer));
}

}  // namespace

class NativeCode::Translator {};

NativeCode::NativeCode(Machine& machine) {
  const std::vector<std::uint8_t> module =
      to_wasm_module(machine.program_,
                     {.machine = narrowed(&machine),
                      .memory = narrowed(machine.memory_.data()),
                      .marks = narrowed(machine.table_.marks),
                      .numbers = narrowed(machine.table_.numbers),
                      .fuel = narrowed(&machine.fuel_)},
                     Machine::full_tank);
  if (module.empty()) return;
  entry_ = reinterpret_cast<Machine::Entry>(std::uintptr_t{
      whowins_load_kernel(narrowed(module.data()), module.size(), narrowed(&Machine::call),
                          narrowed(&Machine::visit), narrowed(&Machine::refuel))});
}

NativeCode::~NativeCode() {
  if (entry_ != nullptr) whowins_drop_kernel(narrowed(entry_));
}

}  // namespace whowins::kernel

#endif
