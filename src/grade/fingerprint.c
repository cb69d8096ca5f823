#include "grade/fingerprint.h"

#include "grade/declarations.h"

// A hash at depth 0 takes all declared names for alike. At each further depth, a name stands for
// its declaration's hash at the depth before.
enum { DEPTHS = 3, EXACT_DEPTHS = 2, LONGEST_COUNTED = 30 };
// Far more than any kernel has. It bounds the memory and time that one submission can take.
enum { MOST_STATEMENTS = 4000 };

typedef struct {
    guint64 exact[DEPTHS], loose[DEPTHS];
    guint statement;
} Hashes;

// For a name that is just being declared, or is a function's.
static const Hashes bare_name = {0};

typedef struct {
    const Token *tokens;
    guint count, at;
    GHashTable *declared;  // from a name's hash to the Hashes of its latest declaration
    GHashTable *functions; // the hashes of the names of those that the source defines
    bool in_declarators;   // after `int a,` or `#define F(`, a lone name is declared too
    bool in_condition;     // where `i & mask` and `ready` declare nothing
    guint braces;          // that are open
    guint64 opening;       // a hash of the `else`, `if` or `while` before this statement
    Fingerprint *result;
} Reader;

// The number of tokens up to the sign that ends the statement. A parameter, a condition, a part of
// a `for` and each name of `int a, b` count as statements.
static guint statement_length(const Token *tokens, guint count)
{
    guint depth = 0, length = 0;
    for (; length < count; length++) {
        const Token *token = &tokens[length];
        const bool closes = token_is(token, ')') || token_is(token, ']');
        if (token_is(token, ';') || token_is(token, '{') || token_is(token, '}') ||
            (depth == 0 && (closes || token_is(token, ','))))
            break;
        depth += token_is(token, '(') || token_is(token, '[');
        depth -= closes;
    }
    return length;
}

// NULL for the words of the language, and for the members of its vectors and containers.
static const Hashes *declaration_of(const Reader *reader, const Token *token)
{
    const bool is_member = token > reader->tokens && token_is(token - 1, '.') &&
                           token_is_among(token, " x y z w lo hi even odd size begin end data ");
    if (token->kind != TOKEN_WORD || is_member)
        return NULL;
    const bool is_function = g_hash_table_contains(reader->functions, &token->hash);
    const bool is_called = token + 1 < reader->tokens + reader->count && token_is(token + 1, '(');
    const Hashes *variable = g_hash_table_lookup(reader->declared, &token->hash);
    return is_function && (is_called || !variable) ? &bare_name : variable;
}

// A message is as easy to change as a comment.
static guint64 exact_hash(const Token *token)
{
    return token->kind == TOKEN_STRING ? TOKEN_STRING : token->hash;
}

// 0 for a token that the loose form drops.
static guint64 loose_hash(const Token *token, bool is_last)
{
    static const char *const alike[] = {" < > <= >= ", " == != ", " && || ", " + += ++ ",
                                        " - -= -- ",   " * *= ",  " / /= ",  " << <<= ",
                                        " >> >>= ",    " | |= ",  " & &= "};
    if (token->kind == TOKEN_NUMBER)
        return hash_mix(1, (guint64)MIN(g_ascii_strtod(token->text, NULL) * 4096, 1e18));
    if (token_is_among(token, " ( ) = const ! "))
        return 0;
    // A type in a cast, or a macro from elsewhere, is a name like any other.
    if (token->kind == TOKEN_WORD && token->length > 1 &&
        (is_last || !token_is_among(token + 1, " ( . ")))
        return 1;
    for (guint i = 0; token->kind == TOKEN_OTHER && i < G_N_ELEMENTS(alike); i++)
        if (token_is_among(token, alike[i]))
            return hash_mix(2, i);
    return exact_hash(token);
}

// The 1 of `i += 1` and the second `i` of `i = i + k`, which other spellings do without.
static bool is_spelling_only(const Token *tokens, guint count, guint i)
{
    return i == 2 && (token_is(&tokens[1], '=') ? tokens[2].hash == tokens[0].hash
                                                : count == 3 && token_is(&tokens[2], '1') &&
                                                      token_is_among(&tokens[1], " += -= "));
}

static Hashes hash_statement(const Reader *reader, const Token *tokens, guint count, int name)
{
    Hashes hashes = {.statement = reader->result->statements->len};
    for (guint i = 0; i < count; i++) {
        const Hashes *from = (int)i == name ? &bare_name : declaration_of(reader, &tokens[i]);
        if (from && from != &bare_name)
            g_array_index(reader->result->statements, Statement, from->statement).is_idle = false;
        const bool is_dropped = (int)i < name || is_spelling_only(tokens, count, i);
        const guint64 loose = is_dropped ? 0 : from ? 1 : loose_hash(&tokens[i], i + 1 == count);
        for (guint depth = 0; depth < DEPTHS; depth++) {
            const bool looks_back = from && depth > 0;
            hashes.exact[depth] = hash_mix(hashes.exact[depth], looks_back ? from->exact[depth - 1]
                                                                : from     ? 1
                                                                       : exact_hash(&tokens[i]));
            if (loose) // a sum, so that order does not matter
                hashes.loose[depth] += hash_mix(loose, looks_back ? from->loose[depth - 1] : 0);
        }
    }
    return hashes;
}

static guint64 spelling_of(const Token *tokens, guint count)
{
    guint64 hash = 0;
    for (guint i = 0; i < count; i++)
        hash = hash_mix(hash, tokens[i].hash);
    return hash;
}

static void add_feature(const Reader *reader, Form form, guint64 hash, guint size)
{
    const Feature feature = {hash, size, reader->result->statements->len, form};
    g_array_append_val(reader->result->features, feature);
}

static void add_statement(const Reader *reader, const Token *tokens, guint count, int name,
                          bool is_variable)
{
    const Hashes hashes = hash_statement(reader, tokens, count, name);
    const guint size = MIN(count - (guint)MAX(name, 0), LONGEST_COUNTED);
    for (guint depth = 0; depth < DEPTHS; depth++) {
        if (depth < EXACT_DEPTHS)
            add_feature(reader, FORM_EXACT, hash_mix(hashes.exact[depth], depth), size);
        add_feature(reader, FORM_LOOSE, hash_mix(hashes.loose[depth], DEPTHS + depth), size);
    }
    add_feature(reader, FORM_SPELT, spelling_of(tokens, count), size);
    // `if (i >= n) return;` is soon turned into `if (i < n) {`.
    const bool is_bare_jump = count == 1 && token_is_among(tokens, " return continue ");
    const guint64 exact = hashes.exact[EXACT_DEPTHS - 1];
    const Statement statement = {
        .shape = hashes.exact[0],
        .outlines = {[OUTLINE_NESTED] = hash_mix(hash_mix(exact, reader->opening), reader->braces),
                     [OUTLINE_EXACT] = exact,
                     [OUTLINE_LOOSE] = is_bare_jump ? 0 : hash_mix(hashes.loose[DEPTHS - 1], 0)},
        .first_line = tokens->line,
        .last_line = tokens[count - 1].line,
        .tokens = count,
        .is_idle = is_variable};
    g_array_append_val(reader->result->statements, statement);
    if (is_variable)
        g_hash_table_insert(reader->declared, (gpointer)&tokens[name].hash,
                            g_memdup2(&hashes, sizeof hashes));
}

// Passes over what opens a statement and is no part of it. False when there was nothing.
static bool skip_opening(Reader *reader)
{
    const Token *token = &reader->tokens[reader->at];
    const bool has_more = reader->at + 1 < reader->count;
    if (token_is_among(token, " else do ")) {
        reader->at++;
    } else if (has_more && token_is(token + 1, '(') &&
               token_is_among(token, " if for while switch ")) {
        reader->in_condition = !token_is_among(token, " for ");
        reader->at += 2;
    } else {
        return false;
    }
    reader->opening = hash_mix(reader->opening, token->hash);
    return true;
}

static void read_statement(Reader *reader)
{
    const Token *tokens = &reader->tokens[reader->at];
    guint count = statement_length(tokens, MIN(reader->count - reader->at, LONGEST_STATEMENT));
    const bool may_declare = !reader->in_condition || token_is_among(tokens, " const auto int ");
    const int name = may_declare ? declared_name(tokens, count, reader->in_declarators) : NO_NAME;
    const guint left = reader->count - reader->at - (guint)MAX(name, 0);
    const Declared kind = name > 0 ? declared_kind(&tokens[name], left) : DECLARED_VARIABLE;
    if (kind == DECLARED_FUNCTION)
        count = (guint)name + 1; // its parameters follow
    // Whoever reorders functions must add prototypes, so these count for nothing.
    if (count > 0 && kind != DECLARED_PROTOTYPE)
        add_statement(reader, tokens, count, name, name != NO_NAME && kind == DECLARED_VARIABLE);
    reader->at += count;
    if (reader->at < reader->count)
        reader->braces += (guint)(token_is(&tokens[count], '{') - token_is(&tokens[count], '}'));
    reader->opening = 0;
    reader->in_condition = false;
    reader->in_declarators =
        name != NO_NAME && reader->at < reader->count && token_is_among(&tokens[count], " , ( ");
    reader->at++;
}

static gint by_hash(gconstpointer a, gconstpointer b)
{
    const guint64 x = ((const Feature *)a)->hash, y = ((const Feature *)b)->hash;
    return (x > y) - (x < y);
}

static void sum_outlines(Fingerprint *fingerprint)
{
    for (guint i = 0; i < fingerprint->statements->len; i++) {
        const Statement *statement = &g_array_index(fingerprint->statements, Statement, i);
        for (Outline outline = 0; outline < OUTLINES; outline++)
            if (outline == OUTLINE_NESTED || !statement->is_idle)
                fingerprint->outlines[outline] += statement->outlines[outline];
    }
}

Fingerprint fingerprint_of(const char *source)
{
    g_autoptr(GArray) tokens = tokens_read(source);
    g_autoptr(GHashTable) declared =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    g_autoptr(GHashTable) functions = functions_defined(tokens);
    Fingerprint result = {g_array_new(FALSE, FALSE, sizeof(Feature)),
                          g_array_new(FALSE, FALSE, sizeof(Statement))};
    Reader reader = {.tokens = (const Token *)(gconstpointer)tokens->data,
                     .count = tokens->len,
                     .declared = declared,
                     .functions = functions,
                     .result = &result};
    result.spelling = spelling_of(reader.tokens, reader.count);
    while (reader.at < reader.count && result.statements->len < MOST_STATEMENTS)
        if (!skip_opening(&reader))
            read_statement(&reader);
    g_array_sort(result.features, by_hash);
    sum_outlines(&result);
    return result;
}

void fingerprint_clear(Fingerprint *fingerprint)
{
    g_clear_pointer(&fingerprint->features, g_array_unref);
    g_clear_pointer(&fingerprint->statements, g_array_unref);
}
