#include "cli/program.hpp"

namespace veer::test {
namespace {

class BulletMlImport : public Program {
protected:
    void write_pattern(const std::string& content, const std::string& prologue = "") const {
        write("a.xml",
              prologue + "<bulletml>\n<action label=\"top\">\n" + content + "\n</action></bulletml>");
    }
};

TEST_F(BulletMlImport, GivesASceneThatRunsAndIsDrawn) {
    write_pattern(
        "<repeat><times>1 + $rank * 4</times><action><fire><bullet/></fire><wait>2</wait></action></repeat>");
    EXPECT_TRUE(contains(output_of("veer import a.xml | veer run - --ticks 60"), "ending with 5 entities"));
    EXPECT_TRUE(contains(output_of("veer import - --rank 1 < a.xml | veer run - --ticks 60"),
                         "ending with 7 entities"));
    output_of("veer import a.xml | veer render - --ticks 60 -o a.svg");
    EXPECT_TRUE(contains(read("a.svg"), "Missile ×3"));
}

TEST_F(BulletMlImport, KeepsLabelsOfDifferentKindsApart) {
    write("a.xml", R"(<bulletml><action label="topz"><fireRef label="x"/><actionRef label="x"/></action>
        <action label="topa"><fireRef label="topa"/></action><fire label="topa"><bulletRef label="x"/></fire>
        <fire label="x"><bullet/></fire><action label="x"><fireRef label="x"/></action><bullet label="x"/></bulletml>)");
    EXPECT_TRUE(contains(output_of("veer import a.xml | veer run - --ticks 5"), "ending with 5 entities"));
}

TEST_F(BulletMlImport, NamesTheLineOfAFault) {
    write_pattern("<wait>1 +</wait>");
    expect_refusal("veer import a.xml", {"a.xml:3: <wait> in \"top\" holds \"1 +\""});
    write_pattern("<fire><bulletRef label='b'/></fire>");
    expect_refusal("veer import a.xml", {"a.xml:3:", "no bullet has that label"});
    write_pattern("<changeSpeed><speed>1</speed></changeSpeed>");
    expect_refusal("veer import a.xml", {"a.xml:3:", "needs one <term>"});
    write_pattern("<shoot/>");
    expect_refusal("veer import a.xml", {"a.xml:3: <shoot>", "cannot stand in <action>"});
    write_pattern("<wait>1</wiat>");
    expect_refusal("veer import a.xml", {"a.xml:3: is not XML"});
    expect_refusal("veer import a.xml --rank 2", {"--rank"});
}

TEST_F(BulletMlImport, KeepsLabelsThatAreNotUtf8Apart) {
    write("a.xml",
          "<?xml version='1.0' encoding='Shift_JIS'?><bulletml>"
          "<action label='top\x82\xA0'><fire><bulletRef label='\x82\xA0'/></fire></action>"
          "<action label='top\x82\xA2'><fire><bulletRef label='\x82\xA2'/></fire></action>"
          "<bullet label='\x82\xA0'/><bullet label='\x82\xA2'/><bullet label='%82%A0'/></bulletml>");
    EXPECT_TRUE(contains(output_of("veer import a.xml"), "\"%82%A2\""));
    EXPECT_TRUE(contains(output_of("veer import a.xml | veer run - --ticks 5"), "ending with 4 entities"));
}

TEST_F(BulletMlImport, NamesTheLineInEveryEncoding) {
    for (const std::string fault : {"<wait>1 +</wait>", "<wait>1</wiat>"}) {
        const std::string latin1 = "<?xml version='1.0' encoding='ISO-8859-1'?>\n<bulletml><!--" +
                                   std::string(40, '\xE9') + "-->\n" + "<action label='top'>" + fault +
                                   "\n\n\n</action></bulletml>";
        std::string little = "\xFF\xFE";
        std::string big = "\xFE\xFF";
        for (const char byte : latin1) {
            little += {byte, '\0'};
            big += {'\0', byte};
        }
        for (const std::string& bytes : {latin1, little, big}) {
            write("a.xml", bytes);
            expect_refusal("veer import a.xml", {"a.xml:3:"});
        }
    }
}

TEST_F(BulletMlImport, RefusesAnUnknownAttributeButNotThoseOfNamespaces) {
    write_pattern("<fire><direction typ='sequence'>1</direction><bullet/></fire>");
    expect_refusal("veer import a.xml", {"a.xml:3: <direction>", "the attribute \"typ\""});
    write_pattern("<fire xmlns='a' xmlns:b='b' b:note='c'><bullet/></fire>");
    EXPECT_TRUE(contains(output_of("veer import a.xml"), "Emitter"));
}

TEST_F(BulletMlImport, ExpandsNoEntityAndRefusesDeepNesting) {
    write("number.txt", "12345");
    write_pattern("<wait>&n;</wait>", R"(<!DOCTYPE bulletml [<!ENTITY n SYSTEM "number.txt">]>)");
    expect_refusal("veer import a.xml", {"holds \"&n;\""});
    std::string nested;
    for (int depth = 0; depth < 1000; ++depth) {
        nested.insert(0, "<action>").append("</action>");
    }
    write_pattern(nested);
    expect_refusal("veer import a.xml", {"nested too deeply"});
}

}  // namespace
}  // namespace veer::test
