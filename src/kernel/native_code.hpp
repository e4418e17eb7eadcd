#pragma once

#include <memory>

#include "kernel/machine.hpp"

namespace whowins::kernel {

/// A machine's program as x86-64 code, or in a browser as WebAssembly (browser_code.cpp), tied to
/// that machine's memory.
class NativeCode {
 public:
  explicit NativeCode(Machine& machine);
  NativeCode(const NativeCode&) = delete;
  NativeCode& operator=(const NativeCode&) = delete;
  ~NativeCode();

  /// Null on another processor, for a huge program, or where the system forbids making code.
  [[nodiscard]] Machine::Entry entry() const { return entry_; }

 private:
  class Translator;

  std::unique_ptr<Translator> translator_;
  Machine::Entry entry_ = nullptr;
};

}  // namespace whowins::kernel
