// For clang.cpp only.
#pragma once

#include <clang/AST/ASTConsumer.h>

#include <memory>

// Must see each declaration before the code generator does.
std::unique_ptr<clang::ASTConsumer> casts_consumer();
