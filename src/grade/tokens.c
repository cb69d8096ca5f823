#include "grade/tokens.h"

#include <string.h>

typedef struct {
    const char *at;
    guint line;
    bool in_define;
    GArray *tokens;
} Lexer;

guint64 hash_mix(guint64 hash, guint64 more)
{
    hash = (hash ^ (hash >> 31)) * 0x9E3779B97F4A7C15U + more;
    hash = (hash ^ (hash >> 29)) * 0xBF58476D1CE4E5B9U;
    return hash ^ (hash >> 32);
}

bool token_is_among(const Token *token, const char *texts)
{
    for (const char *at = texts; (at = strchr(at + 1, *token->text));)
        if (at[-1] == ' ' && strncmp(at, token->text, token->length) == 0 &&
            at[token->length] == ' ')
            return true;
    return false;
}

static void add(const Lexer *lexer, TokenKind kind, const char *text, size_t length)
{
    Token token = {text, (guint)length, lexer->line, kind, length};
    for (size_t i = 0; i < length; i++)
        token.hash = hash_mix(token.hash, (guchar)text[i]);
    g_array_append_val(lexer->tokens, token);
}

static void take(Lexer *lexer, TokenKind kind, size_t length)
{
    add(lexer, kind, lexer->at, length);
    lexer->at += length;
}

static void skip_to(Lexer *lexer, const char *end)
{
    for (; lexer->at < end; lexer->at++)
        lexer->line += *lexer->at == '\n';
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (g_ascii_isalnum(text[length]) || text[length] == '_' || text[length] == '$' ||
           (guchar)text[length] >= 0x80)
        length++;
    return length;
}

static size_t number_length(const char *text)
{
    size_t length = 1;
    while (g_ascii_isalnum(text[length]) || text[length] == '.' ||
           ((text[length] == '-' || text[length] == '+') && strchr("eEpP", text[length - 1])))
        length++;
    return length;
}

static size_t quoted_length(const char *text)
{
    size_t length = 1;
    while (text[length] && text[length] != *text && text[length] != '\n')
        length += text[length] == '\\' && text[length + 1] && text[length + 1] != '\n' ? 2 : 1;
    return length + (text[length] == *text);
}

static size_t operator_length(const char *text)
{
    const size_t doubled = text[1] == *text && strchr("+-&|<>:", *text) ? 2 : 1;
    const bool takes_equals = strchr(doubled == 2 ? "<>" : "+-*/%&|^<>=!", *text);
    return doubled + ((takes_equals && text[doubled] == '=') || strncmp(text, "->", 2) == 0);
}

static void read_directive(Lexer *lexer)
{
    lexer->at += 1 + strspn(lexer->at + 1, " \t");
    if (strncmp(lexer->at, "define", strlen("define")) != 0) {
        // A comment that starts on this line may end on a later one.
        const size_t length = strcspn(lexer->at, "\n");
        const char *comment = g_strstr_len(lexer->at, (gssize)length, "/*");
        lexer->at = comment ? comment : lexer->at + length;
        return;
    }
    take(lexer, TOKEN_WORD, strlen("define"));
    lexer->at += strspn(lexer->at, " \t");
    if (word_length(lexer->at) > 0)
        take(lexer, TOKEN_WORD, word_length(lexer->at));
    if (*lexer->at != '(')
        add(lexer, TOKEN_OTHER, "=", 1);
    lexer->in_define = true;
}

// True when it passed over a comment or spacing.
static bool skip_blank(Lexer *lexer)
{
    const char *at = lexer->at;
    if (*at == '\n' && lexer->in_define) {
        add(lexer, TOKEN_OTHER, ";", 1);
        lexer->in_define = false;
    }
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        skip_to(lexer, end ? end + 2 : at + strlen(at));
    } else if (at[0] == '/' && at[1] == '/') {
        lexer->at += strcspn(at, "\n");
    } else if (strncmp(at, "\\\n", 2) == 0 || strncmp(at, "\u00A0", 2) == 0) {
        skip_to(lexer, at + 2);
    } else if ((guchar)*at <= ' ') {
        skip_to(lexer, at + 1);
    }
    return lexer->at > at;
}

// Attributes would hide the declaration that they stand in, and so would the head of a template,
// which therefore reads as a list of declarations: `template , typename T ,`.
static void tidy_declarations(GArray *all)
{
    Token *tokens = (Token *)(gpointer)all->data;
    guint kept = 0;
    bool in_template = false;
    for (guint i = 0; i < all->len; i++) {
        Token token = tokens[i];
        if (token_is_among(&token, " __attribute__ __launch_bounds__ __align__ ")) {
            for (int depth = 0; i + 1 < all->len && (depth > 0 || *tokens[i + 1].text == '(');) {
                const char sign = *tokens[++i].text;
                depth += (sign == '(') - (sign == ')');
            }
            continue;
        }
        if (in_template && token_is_among(&token, " < > ")) {
            in_template = *token.text == '<';
            token.text = ",";
        }
        in_template |= token_is_among(&token, " template ");
        tokens[kept++] = token;
    }
    g_array_set_size(all, kept);
}

GArray *tokens_read(const char *source)
{
    Lexer lexer = {source, 1, false, g_array_new(FALSE, FALSE, sizeof(Token))};
    while (*lexer.at) {
        const char *at = lexer.at;
        if (skip_blank(&lexer))
            continue;
        if (*at == '#' && !lexer.in_define)
            read_directive(&lexer);
        else if (g_ascii_isdigit(at[*at == '.']))
            take(&lexer, TOKEN_NUMBER, number_length(at));
        else if (word_length(at) > 0)
            take(&lexer, TOKEN_WORD, word_length(at));
        else if (*at == '"' || *at == '\'')
            take(&lexer, *at == '"' ? TOKEN_STRING : TOKEN_OTHER, quoted_length(at));
        else
            take(&lexer, TOKEN_OTHER, operator_length(at));
    }
    tidy_declarations(lexer.tokens);
    return lexer.tokens;
}
