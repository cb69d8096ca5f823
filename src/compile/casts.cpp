// In `*(float4 *)&tile[y][x]`, nvcc trusts the cast and moves 16 bytes at once, which faults unless
// the address is a multiple of 16. Clang looks through the cast to the variable, and moves four
// floats that are safe anywhere. A unary plus on the pointer stops it from looking, so that the IR
// holds the alignment that the cast promised.
#include "compile/casts.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/Expr.h>

using namespace clang;

namespace
{
struct Casts : ASTConsumer {
    ASTContext *context = nullptr;

    Expr *apply(UnaryOperatorKind operation, Expr *operand, QualType type) const
    {
        return UnaryOperator::Create(*context, operand, operation, type,
                                     operation == UO_Deref ? VK_LValue : VK_PRValue, OK_Ordinary,
                                     operand->getBeginLoc(), false, {});
    }

    void trust(ExplicitCastExpr &cast) const
    {
        Expr *from = cast.getSubExpr();
        if (cast.getCastKind() == CK_BitCast && from->getType()->isPointerType()) {
            cast.setSubExpr(apply(UO_Plus, from, from->getType()));
        } else if (cast.getCastKind() == CK_LValueBitCast && from->isLValue()) {
            const QualType pointer = context->getPointerType(cast.getType());
            Expr *address = ImplicitCastExpr::Create(
                *context, pointer, CK_BitCast,
                apply(UO_AddrOf, from, context->getPointerType(from->getType())), nullptr,
                VK_PRValue, {});
            cast.setSubExpr(apply(UO_Deref, apply(UO_Plus, address, pointer), cast.getType()));
            cast.setCastKind(CK_NoOp);
        }
    }

    void visit(Stmt *statement) const
    {
        if (!statement)
            return;
        for (Stmt *child : statement->children())
            visit(child);
        if (auto *cast = dyn_cast<ExplicitCastExpr>(statement))
            trust(*cast);
    }

    // Each instance of a template arrives by itself.
    void visit(Decl *declaration) const
    {
        if (auto *befriended = dyn_cast<FriendDecl>(declaration))
            declaration = befriended->getFriendDecl();
        if (!declaration || declaration->isTemplated())
            return;
        if (auto *function = dyn_cast<FunctionDecl>(declaration)) {
            if (function->doesThisDeclarationHaveABody())
                visit(function->getBody());
        } else if (auto *scope = dyn_cast<DeclContext>(declaration)) {
            for (Decl *member : scope->noload_decls())
                visit(member);
        }
    }

    void Initialize(ASTContext &given) override
    {
        context = &given;
    }

    bool HandleTopLevelDecl(DeclGroupRef group) override
    {
        for (Decl *declaration : group)
            if (!declaration->isFromASTFile())
                visit(declaration);
        return true;
    }
};
} // namespace

std::unique_ptr<ASTConsumer> casts_consumer()
{
    return std::make_unique<Casts>();
}
