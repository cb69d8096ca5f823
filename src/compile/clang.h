// Clang as C sees it. It runs inside this process, since starting it takes far longer than
// compiling a kernel does.
#pragma once

#include <llvm-c/Core.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *path, *text;
    size_t size; // 0 for a text that ends with its first NUL
} ClangFile;

typedef struct {
    const char *const *arguments; // those of `clang -cc1`, NULL-terminated
    const ClangFile *files;       // they exist only in memory; the first is the input
    size_t file_count;
    bool reads_disk; // else no other file can be included

    // An error, or a note on the last one. `line` is in the input, and 0 for a place elsewhere.
    void (*on_diagnostic)(void *context, bool is_note, unsigned line, const char *message);
    void *context;
    const char *library; // NULL, or a folder whose files no #line may claim to be
} ClangJob;

// Names metadata of a CUDA module whose source also defines functions for the host.
#define HOST_CODE_MARK "gpuquiz.host"

typedef enum {
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_LITERAL,
    TOKEN_PUNCTUATION,
    TOKEN_PRAGMA, // the whole directive after `#pragma`, with one space between its tokens
    TOKEN_STRAY,
} TokenKind;

typedef struct {
    TokenKind kind;
    unsigned line;
    const char *text;
} ClangToken;

// Expands the input, and hands over each token until `on_token` returns false.
void clang_preprocess(const ClangJob *job, bool (*on_token)(void *context, const ClangToken *token),
                      void *context);

// NULL after an error.
LLVMModuleRef clang_compile(const ClangJob *job, LLVMContextRef context);

// Each of these two returns false after an error. The first gives every file that is included.
bool clang_list_headers(const ClangJob *job, void (*on_header)(void *context, const char *path));
// Writes the file that the arguments name.
bool clang_precompile(const ClangJob *job);

#ifdef __cplusplus
}
#endif
