#include "grade/declarations.h"

// The number of tokens that could be a type and a name: `const float *in`, `std::vector<int> &all`.
static guint declarator_length(const Token *tokens, guint count)
{
    guint end = 0;
    for (guint at = 0, open = 0; at < count; at++) {
        if (token_is(&tokens[at], '<') && at > 0)
            open++;
        else if (token_is(&tokens[at], '>') && open > 0)
            open--;
        else if (tokens[at].kind != TOKEN_WORD && !token_is_among(&tokens[at], " * & :: "))
            break;
        end = open == 0 ? at + 1 : 0;
    }
    return end;
}

int declared_name(const Token *tokens, guint count, bool in_list)
{
    const guint end = declarator_length(tokens, count);
    if (end == 0 || tokens[end - 1].kind != TOKEN_WORD ||
        token_is_among(tokens, " return goto case break continue delete "))
        return NO_NAME;
    const bool has_type =
        end > 1 && tokens->kind == TOKEN_WORD && !token_is_among(&tokens[end - 2], " :: ");
    const bool goes_on = end == count || token_is_among(&tokens[end], " = [ ( : ");
    return goes_on && (has_type || in_list || count == 1) ? (int)end - 1 : NO_NAME;
}

// The place of the `)` that closes the list at tokens[0], or `count`.
static guint list_end(const Token *tokens, guint count)
{
    guint end = 0;
    for (int open = 0; end < MIN(count, LONGEST_STATEMENT); end++) {
        open += token_is(&tokens[end], '(') - token_is(&tokens[end], ')');
        if (open == 0)
            return end;
    }
    return count;
}

Declared declared_kind(const Token *name, guint count)
{
    if (count < 2 || !token_is(name + 1, '('))
        return DECLARED_VARIABLE;
    const guint after = list_end(name + 1, count - 1) + 2;
    if (after >= count || token_is_among(name - 1, " define ") ||
        !token_is_among(name + after, " ; , "))
        return DECLARED_FUNCTION;
    const bool has_typed_parameter = name[2].kind == TOKEN_WORD && name[3].kind == TOKEN_WORD;
    return after == 3 || has_typed_parameter || token_is_among(name + 2, " int float void ")
               ? DECLARED_PROTOTYPE
               : DECLARED_VARIABLE;
}

static bool follows_type(const Token *tokens, guint at)
{
    const Token *before = &tokens[at - 1];
    if (before->kind == TOKEN_WORD)
        return !token_is_among(before, " return else do if ");
    return at > 1 && before[-1].kind == TOKEN_WORD && token_is_among(before, " * & > ");
}

GHashTable *functions_defined(const GArray *all)
{
    const Token *tokens = (const Token *)(gconstpointer)all->data;
    GHashTable *names = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 1; i + 1 < all->len; i++) {
        const Token *name = &tokens[i];
        if (name->kind != TOKEN_WORD || !token_is(name + 1, '(') || !follows_type(tokens, i) ||
            token_is_among(name, " if for while switch "))
            continue;
        const guint after = i + list_end(name + 1, all->len - i - 1) + 2;
        if (token_is_among(name - 1, " define ") ||
            (after < all->len && token_is_among(&tokens[after], " { const ")))
            g_hash_table_add(names, (gpointer)&name->hash);
    }
    return names;
}
