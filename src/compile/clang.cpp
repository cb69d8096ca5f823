// Clang has no C interface to its preprocessor or its code generator, so this forwards to them.
#include "compile/clang.h"

#include "compile/casts.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/SourceManagerInternals.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Serialization/ASTReader.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <set>

using namespace clang;

namespace
{
unsigned line_in_input(const SourceManager &sources, SourceLocation place)
{
    place = sources.getExpansionLoc(place);
    return place.isValid() && sources.isWrittenInMainFile(place)
               ? sources.getPresumedLineNumber(place)
               : 0;
}

struct Diagnostics : DiagnosticConsumer {
    const ClangJob *job = nullptr;

    void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &found) override
    {
        DiagnosticConsumer::HandleDiagnostic(level, found);
        if (level != DiagnosticsEngine::Note && level < DiagnosticsEngine::Error)
            return;
        llvm::SmallString<256> message;
        found.FormatDiagnostic(message);
        // Clang points at the function, and does not name it.
        const size_t call = message.find(" to function call");
        if (call != StringRef::npos && found.getNumRanges() > 0)
            message =
                (message.substr(0, call) + " in the call to '" +
                 Lexer::getSourceText(found.getRange(0), found.getSourceManager(), LangOptions()) +
                 "'" + message.substr(call + strlen(" to function call")))
                    .str();
        job->on_diagnostic(job->context, level == DiagnosticsEngine::Note,
                           found.hasSourceManager()
                               ? line_in_input(found.getSourceManager(), found.getLocation())
                               : 0,
                           message.c_str());
    }
};

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files_of(const ClangJob *job)
{
    auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    for (const ClangFile &file : llvm::ArrayRef(job->files, job->file_count)) {
        const StringRef text = file.size ? StringRef(file.text, file.size) : StringRef(file.text);
        memory->addFile(file.path, 0, llvm::MemoryBuffer::getMemBuffer(text, "", false));
    }
    if (!job->reads_disk)
        return memory;
    auto both =
        llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
    both->pushOverlay(memory);
    return both;
}

bool execute(const ClangJob *job, FrontendAction &action)
{
    std::vector<const char *> arguments = {"-w", "-fno-caret-diagnostics",
                                           "-disable-pragma-debug-crash"};
    for (const char *const *argument = job->arguments; *argument; argument++)
        arguments.push_back(*argument);
    arguments.push_back(job->files[0].path);

    Diagnostics diagnostics;
    diagnostics.job = job;
    CompilerInstance compiler;
    const auto files = files_of(job);
    const auto listen = [&] {
#if LLVM_VERSION_MAJOR == 20 || LLVM_VERSION_MAJOR == 21
        compiler.createDiagnostics(*files, &diagnostics, false);
#else
        compiler.createDiagnostics(&diagnostics, false);
#endif
    };
#if LLVM_VERSION_MAJOR >= 22
    compiler.setVirtualFileSystem(files);
#else
    compiler.createFileManager(files);
#endif
    listen();
    if (!CompilerInvocation::CreateFromArgs(compiler.getInvocation(), arguments,
                                            compiler.getDiagnostics()))
        return false;
    listen(); // again, now that the arguments say which warnings count
    return compiler.ExecuteAction(action);
}

TokenKind kind_of(const Token &token)
{
    if (token.getIdentifierInfo())
        return TOKEN_WORD;
    if (token.is(tok::numeric_constant))
        return TOKEN_NUMBER;
    if (token.isLiteral())
        return TOKEN_LITERAL;
    return token.isOneOf(tok::unknown, tok::hash, tok::hashhash) ? TOKEN_STRAY : TOKEN_PUNCTUATION;
}

struct Expansion : PreprocessorFrontendAction {
    bool (*on_token)(void *, const ClangToken *) = nullptr;
    void *context = nullptr;
    bool is_wanted = true;

    void hand_over(TokenKind kind, SourceLocation place, const std::string &text)
    {
        const ClangToken token = {
            kind, line_in_input(getCompilerInstance().getSourceManager(), place), text.c_str()};
        is_wanted = is_wanted && on_token(context, &token);
    }

    struct AnyPragma : PragmaHandler {
        Expansion *expansion = nullptr;

        void HandlePragma(Preprocessor &reader, PragmaIntroducer start, Token &token) override
        {
            std::string text;
            for (; token.isNot(tok::eod); reader.LexUnexpandedToken(token))
                text += (text.empty() ? "" : " ") + reader.getSpelling(token);
            expansion->hand_over(TOKEN_PRAGMA, start.Loc, text);
        }
    };

    void ExecuteAction() override
    {
        Preprocessor &reader = getCompilerInstance().getPreprocessor();
        AnyPragma pragmas;
        pragmas.expansion = this;
        reader.AddPragmaHandler(&pragmas);
        reader.EnterMainSourceFile();
        Token token;
        for (reader.Lex(token); is_wanted && token.isNot(tok::eof); reader.Lex(token))
            if (!token.isAnnotation())
                hand_over(kind_of(token), token.getLocation(), reader.getSpelling(token));
        reader.RemovePragmaHandler(&pragmas);
    }
};

bool defines_host_function(const DeclContext &scope)
{
    return llvm::any_of(scope.noload_decls(), [](const Decl *found) {
        if (found->isFromASTFile() ||
            found->getASTContext().getSourceManager().isInSystemHeader(found->getLocation()))
            return false;
        if (isa<NamespaceDecl, LinkageSpecDecl>(found))
            return defines_host_function(*cast<DeclContext>(found));
        const FunctionDecl *function = found->getAsFunction();
        return function && function->doesThisDeclarationHaveABody() &&
               !function->hasAttr<CUDADeviceAttr>() && !function->hasAttr<CUDAGlobalAttr>();
    });
}

bool claims_folder(SourceManager &sources, StringRef folder)
{
    LineTableInfo &table = sources.getLineTable();
    for (const auto &[file, entries] : table)
        for (const LineEntry &entry : entries)
            if (file == sources.getMainFileID() && entry.FilenameID >= 0 &&
                table.getFilename(entry.FilenameID).contains(folder))
                return true;
    return false;
}

struct Compilation : EmitLLVMOnlyAction {
    using EmitLLVMOnlyAction::EmitLLVMOnlyAction;
    const char *library = nullptr;
    bool has_host_code = false;

    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler,
                                                   StringRef file) override
    {
        std::unique_ptr<ASTConsumer> generator =
            EmitLLVMOnlyAction::CreateASTConsumer(compiler, file);
        if (!generator || !compiler.getLangOpts().CUDA)
            return generator;
        std::vector<std::unique_ptr<ASTConsumer>> both;
        both.push_back(casts_consumer());
        both.push_back(std::move(generator));
        return std::make_unique<MultiplexConsumer>(std::move(both));
    }

    void ExecuteAction() override
    {
        CompilerInstance &compiler = getCompilerInstance();
        // Clang would read every device function of a precompiled header, to see whether it calls
        // the host. That is most of its time, and it checks those that the source uses anyway.
        if (compiler.getASTReader())
            compiler.getASTReader()->DeclsToCheckForDeferredDiags.clear();
        EmitLLVMOnlyAction::ExecuteAction();
        has_host_code = compiler.getLangOpts().CUDA &&
                        defines_host_function(*compiler.getASTContext().getTranslationUnitDecl());
        DiagnosticsEngine &errors = compiler.getDiagnostics();
        if (library && claims_folder(compiler.getSourceManager(), library))
            errors.Report(errors.getCustomDiagID(DiagnosticsEngine::Error,
                                                 "a #line names a file of the compiler's own"));
    }
};

struct Listing : PreprocessOnlyAction {
    void (*on_header)(void *, const char *) = nullptr;
    void *context = nullptr;

    void EndSourceFileAction() override
    {
        const SourceManager &sources = getCompilerInstance().getSourceManager();
        std::set<std::string> paths;
        for (auto file = sources.fileinfo_begin(); file != sources.fileinfo_end(); ++file)
            paths.insert(file->first.getName().str());
        for (const std::string &path : paths)
            on_header(context, path.c_str());
    }
};
} // namespace

void clang_preprocess(const ClangJob *job, bool (*on_token)(void *, const ClangToken *),
                      void *context)
{
    Expansion action;
    action.on_token = on_token;
    action.context = context;
    execute(job, action);
}

LLVMModuleRef clang_compile(const ClangJob *job, LLVMContextRef context)
{
    Compilation action(llvm::unwrap(context));
    action.library = job->library;
    llvm::Module *module = execute(job, action) ? action.takeModule().release() : nullptr;
    if (module && action.has_host_code)
        module->getOrInsertNamedMetadata(HOST_CODE_MARK);
    return llvm::wrap(module);
}

bool clang_list_headers(const ClangJob *job, void (*on_header)(void *, const char *))
{
    Listing action;
    action.on_header = on_header;
    action.context = job->context;
    return execute(job, action);
}

bool clang_precompile(const ClangJob *job)
{
    GeneratePCHAction action;
    return execute(job, action);
}
