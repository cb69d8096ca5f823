// Filling in a sheet: the right cell gets the right number, and no other byte changes.
#include "grade/course.h"

#include "base/files.h"

#include <string.h>

// The first gets 0.5 of 2 points, and the second none.
static void grade_two(const char *first, const char *second)
{
    put_bank();
    put_json(first, "{'quiz/sum': 'b'}");
    put_json(second, "{'quiz/sum': 'c'}");
    put_json("hw.json", "{'format': 1, 'exercises': [{'id': 'quiz/sum', 'points': 0.5},"
                        " {'id': 'arith/twice', 'points': 1.5}]}");
    g_autoptr(Outcome) outcome = GRADE("--class", "c", "--assignment", "hw.json", "--out", "g");
    assert_status(outcome, 0);
}

// In `pattern`, {OLD|NEW} stands for a cell that must change.
static GBytes *side_of(const char *pattern, const char *side, const char *encoding)
{
    g_autoptr(GRegex) choice = g_regex_new("\\{([^|]*)\\|([^}]*)\\}", 0, 0, NULL);
    g_autofree char *text = g_regex_replace(choice, pattern, -1, 0, side, 0, NULL);
    gsize size = 0;
    char *encoded = g_convert(text, -1, encoding, "UTF-8", NULL, &size, NULL);
    return g_bytes_new_take(encoded, size);
}

// Returns what the instructor is told.
static const char *fill_as(const char *encoding, const char *column, const char *pattern)
{
    g_autoptr(GBytes) sheet = side_of(pattern, "\\1", encoding);
    g_autoptr(GBytes) expected = side_of(pattern, "\\2", encoding);
    file_write("sheet.csv", g_bytes_get_data(sheet, NULL), (gssize)g_bytes_get_size(sheet), NULL);
    g_autoptr(Outcome) outcome = GPUQUIZ("report", "g", "--sheet", "sheet.csv", column);
    assert_status(outcome, strstr(outcome->err, "no one row") ? 3 : 0);
    g_autoptr(GBytes) filled = file_read("g/upload.csv", G_MAXINT, NULL);
    if (!filled || !g_bytes_equal(filled, expected)) {
        g_autofree char *text = get_file("g/upload.csv");
        g_test_fail_printf("in %s, %s became %s", encoding, pattern, text);
    }
    return g_intern_string(outcome->err);
}

static const char *fill(const char *column, const char *pattern)
{
    return fill_as("UTF-8", column, pattern);
}

#define HW "--column=HW"
#define MARK "\xEF\xBB\xBF"

static void other_cells_pass_through(void)
{
    grade_two("c/ann/answers.json", "c/bob/answers.json");
    fill(HW, MARK "\"Who\",HW,Total,Remark\r\n\r\n\"ann\",{|0.5},=SUM(B2:B2),- nice loop\r\n"
                  " bob ,{\"\"|\"0\"},+1,\"two\r\nlines, \"\"quoted\"\"\"\r\n,,,\r\ncy,7,@x,");
    fill(HW, "HW,Who\r{|0.5},ann\r\r{-|0},bob");
    fill(HW, "Course,CS 1\nWho,Mail,Year,HW\nann{|,,,0.5}\nRobert,bob@x.edu{|,,0}");
    const char *told = fill(HW, "Who,HW\nann,{1|0.5}\nbob,0.00\n");
    assert_contains(told, "had 1 for ann, and now has 0.5");
    assert_lacks(told, "bob");
}

static void excuses_stay(void)
{
    grade_two("c/doejane_11_1_answers.json", "c/roeal_12_2_answers.json");
    const char *told =
        fill(NULL, "Student,ID,Section,Lab (70)\n    Points Possible,,,\"1,000.00\"\n"
                   "\"Doe, Jane\",11,A,{|250}\n\"Roe, Al\",12,A,EX\n");
    assert_contains(told, "\"EX\" for roeal_12, who scored 0. That is kept, as an excuse.");
    fill(HW, "Who,HW\nJane Doe,=B3+1\nAl Roe,sick\n");
}

static void decimal_commas(void)
{
    grade_two("c/ann/answers.json", "c/bob/answers.json");
    fill(HW, "Who;Lab;HW\nann;1,5;{|0,5}\nbob;2;{|0}\n");
    fill(HW, "sep=;\nWho;HW\nann;{|0,5}\n");
    fill(HW, "Who;Lab;HW\nann;1.5;{|0.5}\n");
    fill(HW, "Who,Lab,HW\nann,\"1,5\",{|\"0,5\"}\n");
    fill(HW, "Who,Paid,HW\nann,\"1,500\",{|0.5}\n");
    fill(HW, "Who\tDay\tLab\tHW\nann\t3.10.2026\t1,5\t{|0,5}\n");
}

static void names_and_encodings(void)
{
    grade_two("c/José Núñez/answers.json", "c/mueller-zoe/answers.json");
    static const char *const body = "Last name,Year,First name,HW\r\nNúñez,2,José,{|0.5}\r\n"
                                    "Núñez,2,Ana,\r\nMueller,1,Zoë,{|0}\r\n";
    fill_as("WINDOWS-1252", HW, body);
    g_autofree char *marked = g_strconcat(MARK, body, NULL);
    fill_as("UTF-16LE", HW, marked);
    fill_as("UTF-16BE", HW, marked);
    fill(HW, "Cognome,Nome,HW\nNúñez,José,{|0.5}\n");
    fill(HW, "Name,Partner,HW\nJose Nunez,Zoe Mueller,{|0.5}\nZoe Mueller,Jose Nunez,{|0}\n");
    fill_as("CP932", HW, "名前,備考,HW\nJose Nunez,性能がとても良いです,{|0.5}\n");
}

static void plain_sheets_are_not_scaled(void)
{
    grade_two("c/u1001/answers.json", "c/u1002/answers.json");
    fill("--column=HW2",
         "Login,Name,Email,HW2,Year\nu1001,Ann,a@x.edu,{|0.5},2026\nu1002,Bob,b@x.edu,{|0},2026\n");
    fill(HW, "Seat,Login,Name,HW,Year,Room,Tutor\nSeat 1,u1001,Ann,{|0.5},2026,A,Al\n");
    fill(NULL, "Last Name,First Name,Username,Lab [Total Pts: 20 Score] 77\nLee,Ann,u1001,{Needs "
               "Grading|5}\n");
    fill(NULL, "OrgDefinedId,Username,Lab Points Grade <Numeric MaxPoints:10>,End-of-Line "
               "Indicator\n#5,#u1001,{|2.5},#\n");
}

#define WORKSHEET "Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed\n"

static void moodle_groups_and_lateness(void)
{
    grade_two("c/Team 2_8_assignsubmission_file/answers.json",
              "c/Al Roe_9_assignsubmission_file/answers.json");
    const char *told =
        fill(NULL, WORKSHEET
             "Participant 8,Li Na,No submission,Team 1,,10.00,Yes\n"
             "Participant 9,Al Roe,Submitted for grading - 2 days 3 hours late,,{|0},10.00,Yes\n");
    assert_contains(told, "no one row for Team 2_8, who scored 2.5");
    assert_file_has("g/gradebook.csv", "\nAl Roe,9,yes,0,");
    assert_file_has("g/gradebook.csv", "\nTeam 2,8,,0.5,");
    fill(NULL, WORKSHEET "Participant 9,Al Roe,\"Submitted - Extension granted until: 3 May, "
                         "12:00\",,{|0},10.00,Yes\n");
    assert_file_has("g/gradebook.csv", "\nAl Roe,9,,0,");
    fill(NULL, "Identificador;Nome;Estado;Nota;Nota máxima;Pode;Alterado\n"
               "Participante 9;Al Roe;Enviado - 5 minutos atrasado;{|0};10;Sim;-\n");
    assert_file_has("g/gradebook.csv", "\nAl Roe,9,yes,0,");
}

static void rows_are_never_guessed(void)
{
    grade_two("c/Li Nan/answers.json", "c/004711/answers.json");
    assert_contains(fill(HW, "Who,Id,HW\nLin An,1234,\nBo,4711,{|0}\n"), "no one row for Li Nan");
    assert_lacks(fill(HW, "Who,Id,HW\nlinan,1234,{|0.5}\nBo,4711,{|0}\n"), "no one row");
    put_file("other.csv", "Who,HW\nzed,\n");
    g_autoptr(Outcome) unfit = GPUQUIZ("report", "g", "--sheet", "other.csv");
    assert_status(unfit, 2);
    shell("test ! -e g/upload.csv");
}

static void causes_are_named(void)
{
    grade_two("c/anon_11_1_answers.json", "c/anon_12_2_answers.json");
    put_file("marks.xlsx", "PK\3\4 and so on");
    g_autoptr(Outcome) binary = GPUQUIZ("report", "g", "--sheet", "marks.xlsx");
    assert_status(binary, 2);
    assert_contains(binary->err, "save it as CSV");
    put_file("sheet.csv", "Student,ID,Section,Lab (70)\n\"Doe, Jane\",501,A,\n");
    g_autoptr(Outcome) anonymous = GPUQUIZ("report", "g", "--sheet", "sheet.csv");
    assert_status(anonymous, 2);
    assert_contains(anonymous->err, "the download is anonymous");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    harness_add("/sheets/other-cells-pass-through", other_cells_pass_through);
    harness_add("/sheets/excuses-stay", excuses_stay);
    harness_add("/sheets/decimal-commas", decimal_commas);
    harness_add("/sheets/names-and-encodings", names_and_encodings);
    harness_add("/sheets/plain-sheets-are-not-scaled", plain_sheets_are_not_scaled);
    harness_add("/sheets/moodle-groups-and-lateness", moodle_groups_and_lateness);
    harness_add("/sheets/rows-are-never-guessed", rows_are_never_guessed);
    harness_add("/sheets/causes-are-named", causes_are_named);
    return harness_run();
}
