package io.github.xpusim.internal.formats.conf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.xpusim.internal.core.text.NoteCollector;
import io.github.xpusim.internal.formats.io.InputFiles;
import io.github.xpusim.internal.formats.settings.Trees;
import io.github.xpusim.internal.policies.cloudscheduler.cloud.Cloud;
import io.github.xpusim.internal.policies.cloudscheduler.cloud.CloudList;
import io.github.xpusim.internal.policies.cloudscheduler.cloud.ConfDialect;
import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Location;
import io.github.xpusim.spi.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfFileTest {
  private static final String SECRET = "Zx9hunter2Q";
  private static final String BOTH_DIALECTS =
      """
      [East]
      cloud_type: AmazonEC2
      host: cloud.example.com
      access_key_id: @
      secret_access_key = @%(
      regions: one
      security_group: default
      vm_slots: 4
      cpu_cores: 2
      memory: 4096
      storage: 50
      cpu_archs: x86
      networks: private
      """
          .replace("@", SECRET);

  private final NoteCollector notes = new NoteCollector();

  private static Tree parse(String text) {
    return ConfFile.parse(text, line -> new Location("c.conf", line));
  }

  private List<Cloud> read(String text, ConfDialect dialect) {
    return CloudList.read(parse(text), dialect, notes);
  }

  private List<String> warnings() {
    return notes.all().stream().map(NoteCollector.CollectedNote::text).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "networks: a ; note|a",
        "networks: a;b ; note|a;b ; note",
        "networks: a # note|a # note",
        "NETWORKS = a:b|a:b",
        "networks: \"\"|''",
        "networks: a~networks: b|b",
        "networks: a,~~# note~REM note~\tb|a,~b",
        "networks: 50%|50%",
        "site: b~networks: a,%(Site)s|a,b",
        "[DEFAULT]~networks: %(site)s~site: d~[c]~site: e|e"
      })
  void readsValuesAsPythonDoes(String lines, String value) {
    Tree sections = parse("[c]\r\n" + lines.replace("~", "\r\n"));

    assertThat(sections.entries()).containsOnlyKeys("c");
    assertThat(sections.get("c", "networks").text()).isEqualTo(value.replace('~', '\n'));
  }

  @Test
  void mergesARepeatedSectionIntoItsFirstPlace() {
    Tree sections = parse("[b]\nmemory: 1\n[a]\n[b] again\nstorage: 2\n[B]\n");

    assertThat(Trees.describe(sections)).isEqualTo("{b: {memory: 1, storage: 2}, a: {}, B: {}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "password: @|1: a key comes before any cloud",
        "[c]~password @|2: expected '[cloud name]' or 'key: value'",
        "[c]~  password: @|2: an indented line",
        "[c]~password: @~memory: %(password)s|3: [c] memory refers to password",
        "[c]~memory: %(@)s|2: [c] memory has a '%(' that is not",
        "[c]~memory: %(a)s~a: %(memory)s|2: [c] memory has %(key)s references that go round"
      })
  void givesTheLineOfASyntaxErrorButNeverItsText(String lines, String message) {
    assertThatThrownBy(() -> parse(lines.replace('~', '\n').replace("@", SECRET)))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("c.conf:" + message)
        .hasMessageNotContaining(SECRET);
  }

  @ParameterizedTest
  @ValueSource(strings = {"  password: @", "  # password = @", "@=", "token: @", "username: @"})
  void keepsNoCredentialHoweverItIsMisplaced(String line) {
    Tree sections = parse(BOTH_DIALECTS + line.replace("@", SECRET));

    assertThat(Trees.describe(sections))
        .doesNotContainIgnoringCase(SECRET)
        .doesNotContain("example.com");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "CLASSIC|cloud_type: amazonec2|its cloud_type is not exactly",
        "CLASSIC|enabled: Off|it is not enabled",
        "LATE|enabled: true|it has the unknown key 'enabled'",
        "LATE|prioirty: 1|(a slip for 'priority'?)",
        "LATE|cloud_type: Nimbus|its cloud_type is none of",
        "LATE|cloud_type: Azure|it lacks blob_url, username, password, tenant_name",
        "LATE|cloud_type: GCE|it lacks auth_dat_file, secret_file, project_id",
        "LATE|cloud_type: StratusLab|it lacks contextualization"
      })
  void warnsOfASkippedCloud(ConfDialect dialect, String line, String why) {
    assertThat(read(BOTH_DIALECTS + line, dialect)).isEmpty();
    assertThat(warnings())
        .singleElement()
        .asString()
        .startsWith("c.conf:1:")
        .contains("[East]", why);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "CLASSIC|memory: 4G|memory is not a whole number",
        "CLASSIC|vm_slots: 2, 2|vm_slots is not a whole number",
        "CLASSIC|storage: -1|storage is negative",
        "CLASSIC|enabled: maybe|enabled is neither",
        "CLASSIC|vm_slots: 4~cloud_type: Nimbus~networks: a,b|vm_slots needs a count for each",
        "LATE|memory: 1,2|memory is not a whole number; a list is only for",
        "LATE|priority: 99999999999|priority is not a whole number"
      })
  void namesSectionAndKeyWhereProductionWouldNotStart(
      ConfDialect dialect, String lines, String why) {
    assertThatThrownBy(() -> read(BOTH_DIALECTS + lines.replace('~', '\n'), dialect))
        .hasMessageStartingWith("c.conf:14: [East] " + why);
  }

  @ParameterizedTest
  @ValueSource(strings = {"networks: lab # ours", "networks: \"lab\"", "  port: 80"})
  void warnsOfANameThatSwallowedSomething(String line) {
    assertThat(read(BOTH_DIALECTS + line, ConfDialect.CLASSIC)).hasSize(1);
    assertThat(warnings()).singleElement().asString().contains("[East] networks has a quote");
  }

  @Test
  void onlyTheClassicDialectNeedsArchitectures() {
    String file = BOTH_DIALECTS.replace("cpu_archs: x86", "vm_keep_alive: 90");

    assertThatThrownBy(() -> read(file, ConfDialect.CLASSIC))
        .hasMessageContaining("[East] cpu_archs is missing");
    Cloud late = read(file, ConfDialect.LATE).get(0);
    assertThat(late.name()).isEqualTo("east");
    assertThat(late.keepAliveMs()).isEqualTo(3_600_000);
  }

  @Test
  void readsTheProjectsOwnFiles() {
    for (ConfDialect dialect : ConfDialect.values()) {
      assertThat(reference("sample-0.14.conf", dialect)).isEmpty();
      assertThat(reference("sample-1.13.2.conf", dialect)).isEmpty();
    }
    assertThat(reference("two-clouds-2009.conf", ConfDialect.CLASSIC))
        .map(cloud -> List.of(cloud.name(), cloud.type(), cloud.slots(), cloud.binsMb()))
        .containsExactly(
            List.of("canfardev", "Nimbus", 10, List.of(3072, 3072, 3072)),
            List.of("vmcgs27", "Eucalyptus", 10, List.of(512)));
    assertThat(warnings()).isEmpty();

    assertThat(reference("two-clouds-type-key.conf", ConfDialect.CLASSIC)).isEmpty();
    assertThat(warnings()).hasSize(2).allMatch(text -> text.contains("rename its key 'type'"));
  }

  private List<Cloud> reference(String name, ConfDialect dialect) {
    String folder = System.getenv("XPUSIM_REFERENCE");
    Assumptions.assumeTrue(folder != null, "set XPUSIM_REFERENCE to the folder of reference data");
    Path file = Path.of(folder, "cloud-scheduler", name);
    return CloudList.read(ConfFile.load(InputFiles.beside(file), file), dialect, notes);
  }

  @Test
  void findsOnlyClearErrorsInDamagedFiles() {
    String[] pieces =
        ("[|]|[DEFAULT]\n|\n|\n |\r|:|=|;| ;|#|,|%|%(|)s|%(memory)s|%(secret_access_key)s|\"\"|-|rem "
                + "|99999999999999999999|\0|\u2028|\ud800|$1\\|cloud_type: Nimbus\n|enabled:")
            .split("\\|", -1);
    Random random = new Random(1);
    int[] outcomes = new int[2];
    for (int round = 0; round < 4000; round++) {
      StringBuilder text = new StringBuilder(BOTH_DIALECTS);
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(4), pieces[random.nextInt(pieces.length)]);
      }
      try {
        read(text.toString(), round % 2 == 0 ? ConfDialect.CLASSIC : ConfDialect.LATE);
        outcomes[0]++;
      } catch (InputException e) {
        assertThat(e.getMessage()).matches("(?s)c\\.conf:\\d+: .*; .*").doesNotContain(SECRET);
        outcomes[1]++;
      }
    }
    assertThat(String.join("\n", warnings())).doesNotContainIgnoringCase(SECRET);
    assertThat(Arrays.stream(outcomes).min().orElseThrow()).isGreaterThan(500);
  }

  @Test
  void neitherOverflowsNorExplodesOnHugeValues() {
    assertThat(parse("[c]\nnetworks: " + "a, ".repeat(100_000) + "\n b".repeat(10_000)).entries())
        .hasSize(1);
    assertThatThrownBy(() -> parse("[".repeat(100_000))).isInstanceOf(InputException.class);
    assertThatThrownBy(() -> parse("[c]\nmemory: " + "%(memory)s".repeat(100)))
        .hasMessageContaining("grows too long");
  }

  @Test
  void aListIsKnownByItsFirstLineBelowAnyNumberOfComments(@TempDir Path folder) throws IOException {
    String comments = "# a remark\r\n\r\n".repeat(5000);
    Path clouds = Files.writeString(folder.resolve("clouds.txt"), comments + BOTH_DIALECTS);
    Path table = Files.writeString(folder.resolve("jobs.txt"), comments + "id,submit\n[East]\n");

    assertThat(ConfFile.opensWithASection(new InputFiles(folder), clouds)).isTrue();
    assertThat(ConfFile.opensWithASection(new InputFiles(folder), table)).isFalse();
  }
}
