// Lays out a kernel's blocks in the order that program.h describes, and lowers the jumps and phi
// nodes between them.
//
// Each loop ends with a block of our own, its *latch*, through which every way back passes. Lanes
// that `continue` early wait there for the others. A loop that holds a barrier also counts its
// rounds there, since all work-items must reach the barrier in the same one.
#include "compile/analyses.h"
#include "inspector/lower/trace.h"
#include "inspector/prepare/prepare.h"

typedef struct Node Node;

// One of LLVM's blocks. A loop's header also stands for the loop.
struct Node {
    LLVMBasicBlockRef block;
    Node *loop, *outer_loop;
    guint32 index, latch; // of the drafts
    GPtrArray *members;   // of a loop: its own blocks and the headers of those just inside it
    bool counts_rounds;
    Scalar round;
    LLVMValueRef way_back;
};

// An edge whose target has no index yet.
typedef struct {
    GArray *edges;
    guint edge;
    const guint32 *target;
} Jump;

typedef struct {
    Builder *builder;
    GHashTable *nodes; // by block
    Node top;
    GArray *jumps;
    const Node *continued; // the block that carries on in the current draft
} Flow;

static Node *node_of(const Flow *flow, LLVMBasicBlockRef block)
{
    return g_hash_table_lookup(flow->nodes, block);
}

static void add_node(void *context, const BlockPlace *place)
{
    Flow *flow = context;
    Builder *builder = flow->builder;
    Node *node = g_new0(Node, 1);
    g_hash_table_insert(flow->nodes, place->block, node);
    *node = (Node){place->block, node_of(flow, place->loop), node_of(flow, place->outer_loop)};
    Node *owner = node->loop == node ? node->outer_loop : node->loop;
    g_ptr_array_add(owner ? owner->members : flow->top.members, node);
    node->members = node->loop == node ? g_ptr_array_new() : NULL;
    for (LLVMValueRef at = LLVMGetFirstInstruction(node->block); at;
         at = LLVMGetNextInstruction(at)) {
        if (LLVMIsAPHINode(at))
            set_value(builder, at, new_scalars(builder, SCALAR_KEPT, LLVMTypeOf(at)));
        if (g_str_equal(callee_name(at), RESTRICT_MARKER) && builder->kernel->restricts->len < 64)
            g_ptr_array_add(builder->kernel->restricts, at);
        for (Node *loop = is_collective(at) ? node->loop : NULL; loop && !loop->counts_rounds;
             loop = loop->outer_loop) {
            loop->counts_rounds = true;
            loop->round = new_scalar(builder, SCALAR_KEPT, TYPE_LONG);
        }
    }
}

static bool is_inside(const Node *node, const Node *loop)
{
    const Node *around = node->loop;
    while (around && around != loop)
        around = around->outer_loop;
    return around != NULL;
}

static void add_move(Builder *builder, Scalar to, Scalar from)
{
    // All moves of an edge happen at once, so one must not read what another has written.
    if (facts_of(builder, from)->kind == SCALAR_KEPT)
        from = APPLY(builder, DO_COPY, from);
    const Op move = make_op(builder, (Op){run_keep}, SCALARS(to), SCALARS(from));
    g_array_append_val(current_draft(builder)->moves, move);
}

static void add_phi_moves(Builder *builder, const Node *from, const Node *to)
{
    for (LLVMValueRef phi = LLVMGetFirstInstruction(to->block); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi)) {
        unsigned way = 0;
        while (LLVMGetIncomingBlock(phi, way) != from->block)
            way++;
        const Value incoming = value_of(builder, LLVMGetIncomingValue(phi, way)),
                    own = value_of(builder, phi);
        for (guint32 i = 0; i < own.count; i++)
            if (own.parts[i].id != incoming.parts[i].id)
                add_move(builder, own.parts[i], incoming.parts[i]);
    }
}

// Its moves are those from `first_move` on.
static void add_edge(Flow *flow, const guint32 *target, guint64 value, guint32 first_move)
{
    Draft *draft = current_draft(flow->builder);
    const Edge edge = {0, value, first_move, draft->moves->len - first_move};
    const Jump jump = {draft->edges, draft->edges->len, target};
    g_array_append_val(draft->edges, edge);
    g_array_append_val(flow->jumps, jump);
}

static void add_successor(Flow *flow, const Node *from, unsigned index, guint64 value)
{
    Builder *builder = flow->builder;
    Node *to = node_of(flow, LLVMGetSuccessor(builder->site, index));
    const guint32 first_move = current_draft(builder)->moves->len;
    const bool goes_back = is_inside(from, to);
    add_phi_moves(builder, from, to);
    if (goes_back)
        to->way_back = builder->site;
    else if (to->counts_rounds)
        add_move(builder, to->round, constant(builder, TYPE_LONG, 0));
    add_edge(flow, goes_back ? &to->latch : &to->index, value, first_move);
}

// Whether the block does nothing but end the kernel.
static bool only_returns(LLVMBasicBlockRef block)
{
    LLVMValueRef at = LLVMGetFirstInstruction(block);
    while (g_str_equal(callee_name(at), FORGET_MARKER))
        at = LLVMGetNextInstruction(at);
    return LLVMIsAReturnInst(at);
}

static bool has_one_way_in(LLVMBasicBlockRef block)
{
    return !LLVMGetNextUse(LLVMGetFirstUse(LLVMBasicBlockAsValue(block))) &&
           !LLVMIsAPHINode(LLVMGetFirstInstruction(block));
}

static void lower_terminator(Flow *flow, const Node *node, const Node *next)
{
    Builder *builder = flow->builder;
    LLVMValueRef at = builder->site;
    const unsigned ways = LLVMGetNumSuccessors(at);
    const bool jumps = LLVMIsABranchInst(at) && ways == 1;
    Exit exit = LLVMIsASwitchInst(at) ? EXIT_SWITCH : jumps ? EXIT_JUMP : EXIT_BRANCH;
    if (LLVMIsAReturnInst(at) || (jumps && only_returns(LLVMGetSuccessor(at, 0)))) {
        exit = EXIT_RETURN;
    } else if (!LLVMIsABranchInst(at) && !LLVMIsASwitchInst(at)) {
        exit = EXIT_UNREACHABLE;
    } else if (jumps && next && next->block == LLVMGetSuccessor(at, 0) &&
               has_one_way_in(next->block)) {
        flow->continued = next;
        return;
    }
    const bool chooses = exit == EXIT_BRANCH || exit == EXIT_SWITCH;
    const Op end =
        make_op(builder, (Op){0}, NO_SCALARS, chooses ? operand_of(builder, 0) : NO_SCALARS);
    for (unsigned i = 0; exit != EXIT_RETURN && i < ways; i++)
        add_successor(flow, node, i, exit == EXIT_SWITCH && i > 0 ? analyse_case_value(at, i) : 0);
    current_draft(builder)->exit = exit;
    current_draft(builder)->end = end;
}

static void lower_block(Flow *flow, Node *node, const Node *next)
{
    Builder *builder = flow->builder;
    if (flow->continued != node)
        node->index = start_draft(builder);
    for (LLVMValueRef at = LLVMGetFirstInstruction(node->block); at && builder->findings->len == 0;
         at = LLVMGetNextInstruction(at)) {
        builder->site = at;
        if (builder->program->traced && lower_for_trace(builder))
            continue;
        if (LLVMIsATerminatorInst(at))
            lower_terminator(flow, node, next);
        else if (!LLVMIsAPHINode(at))
            set_value(builder, at, lower_instruction(builder));
    }
}

static void lower_latch(Flow *flow, Node *loop)
{
    Builder *builder = flow->builder;
    loop->latch = start_draft(builder);
    builder->site = loop->way_back;
    if (loop->counts_rounds)
        add_move(builder, loop->round,
                 APPLY(builder, DO_ADD, loop->round, constant(builder, TYPE_LONG, 1)));
    current_draft(builder)->exit = EXIT_JUMP;
    current_draft(builder)->end = make_op(builder, (Op){0}, NO_SCALARS, NO_SCALARS);
    add_edge(flow, &loop->index, 0, 0);
}

static const Node *member_at(const Node *loop, guint index)
{
    return index < loop->members->len ? loop->members->pdata[index] : NULL;
}

static void lower_members(Flow *flow, const Node *owner)
{
    GArray *rounds = flow->builder->rounds;
    for (guint i = 0; i < owner->members->len; i++) {
        Node *node = owner->members->pdata[i];
        if (!node->members) {
            lower_block(flow, node, member_at(owner, i + 1));
            continue;
        }
        g_array_append_vals(rounds, &node->round, node->counts_rounds);
        lower_block(flow, node, member_at(node, 0));
        lower_members(flow, node);
        lower_latch(flow, node);
        g_array_set_size(rounds, rounds->len - node->counts_rounds);
    }
}

void lower_blocks(Builder *builder)
{
    g_autoptr(GHashTable) nodes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GArray) jumps = g_array_new(FALSE, FALSE, sizeof(Jump));
    Flow flow = {builder, nodes, {.members = g_ptr_array_new()}, jumps};
    start_draft(builder);
    analyse_blocks(builder->kernel->function, add_node, &flow);
    lower_parameters(builder);
    flow.continued = member_at(&flow.top, 0);
    lower_members(&flow, &flow.top);
    for (guint i = 0; i < jumps->len; i++) {
        const Jump *jump = &g_array_index(jumps, Jump, i);
        g_array_index(jump->edges, Edge, jump->edge).target = *jump->target;
    }
}
