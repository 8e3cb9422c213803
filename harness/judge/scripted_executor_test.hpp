// An executor that starts no process: each run is answered from a script.
#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "judge/context.hpp"

namespace gauntlet::judge {

// What one run does.
struct Scene {
  std::string output;
  exec::RunFacts facts;
  std::map<std::string, std::string> files;  // that it leaves in its working folder
};

class ScriptedRun final : public exec::Run {
 public:
  explicit ScriptedRun(Scene scene) : scene_(std::move(scene)), output_(scene_.output) {
    for (const auto& [name, text] : scene_.files) write_file(folder_.path() / name, text);
  }

  std::size_t read(std::span<char> buffer) override { return output_.read(buffer); }
  exec::RunFacts finish() override { return scene_.facts; }
  void cancel() override {}
  int descriptor() const override { return -1; }
  fs::path scratch() const override { return folder_.path(); }

 private:
  Scene scene_;
  TextSource output_;
  TempDir folder_;
};

class ScriptedExecutor final : public exec::Executor {
 public:
  std::function<Scene(const exec::Command&)> script;
  std::string machine;
  std::atomic<int> runs = 0;
  std::atomic<int> turns_alone = 0;

  std::unique_ptr<exec::Run> start(const exec::Command& command) override {
    ++runs;
    return std::make_unique<ScriptedRun>(script(command));
  }
  std::shared_ptr<void> alone() override {
    ++turns_alone;
    return nullptr;
  }
  std::string conditions(const std::vector<fs::path>& /*readable*/) const override {
    return machine;
  }
};

class ScriptedJudge : public testing::Test {
 protected:
  TempDir cache;
  Store store{cache.path()};
  Workers workers{1};
  ScriptedExecutor executor;
  Context context{executor, store, workers};
  compile::Program program{.key = "submission", .arguments = {"/submission"}};
};

}  // namespace gauntlet::judge
