// Finds the class to run in Java that has any package, any class name and any file name.
#pragma once

#include <string>
#include <vector>

#include "compile/quirks/draft.hpp"

namespace gauntlet::compile {

// Gives each file the name that javac demands, and returns the classes that have a main method, by
// the names that `java` takes: "lab.Rooks", "Outer$Inner". A class called Main rules out the
// others.
std::vector<std::string> arrange_java(Draft& draft);

// Why a program with these classes cannot be run; empty if it can.
std::string why_java_cannot_run(const std::vector<std::string>& main_classes, bool strict);

// The classes of a source that have a main method, each with its package.
std::vector<std::string> main_classes_of(const std::string& text);
// The first of the classes that has this name, with or without its package. Empty if none has.
std::string class_called(const std::vector<std::string>& classes, const std::string& name);
// The name that javac wants for the file.
std::string name_for_javac(const fs::path& name, const std::string& text);

}  // namespace gauntlet::compile
