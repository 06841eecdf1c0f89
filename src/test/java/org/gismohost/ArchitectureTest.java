package org.gismohost;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Holds the arrows of docs/architecture.md, and keeps the public surface free of internals. */
class ArchitectureTest {
  private static final String ROOT = "org.gismohost";

  /** Each line is a package, and those that it may use. The root package and cli may use all. */
  private static final String ARROWS =
      """
      api:
      play:
      config:
      strategies: api
      referee: api
      http: config
      store: config
      starter: api config
      wire: api config
      mcp: config http
      runtime: api config strategies
      replay: api config wire runtime
      client: api config http wire mcp
      platform: config http client
      host: api config wire mcp runtime replay
      deploy: api config host runtime store strategies
      arena: api config http referee runtime client replay store
      gym: api config play referee arena runtime replay mcp
      admin: api config deploy host arena replay runtime
      cluster: api config host deploy wire mcp store
      """;

  private static final Set<JavaModifier> VISIBLE =
      Set.of(JavaModifier.PUBLIC, JavaModifier.PROTECTED);

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  @Test
  void eachPackageUsesOnlyThoseBelowIt() {
    Map<String, List<String>> allowed = new HashMap<>();
    ARROWS
        .lines()
        .map(line -> List.of(line.split("[: ]+")))
        .forEach(words -> allowed.put(words.get(0), words));
    Set<String> wrong = new TreeSet<>();
    for (JavaClass user : PRODUCT) {
      String from = partOf(user);
      for (var dependency : user.getDirectDependenciesFromSelf()) {
        JavaClass used = dependency.getTargetClass().getBaseComponentType();
        if (used.getPackageName().startsWith(ROOT)
            && !List.of("", "cli").contains(from)
            && !allowed.getOrDefault(from, List.of()).contains(partOf(used))) {
          wrong.add(user.getName() + " -> " + used.getName());
        }
      }
    }
    assertThat(PRODUCT).hasSizeGreaterThan(100);
    assertThat(wrong).isEmpty();
  }

  @Test
  void theStrategyApiNeedsOnlyTheJdk() {
    noClasses()
        .that()
        .resideInAPackage(ROOT + ".api")
        .should()
        .dependOnClassesThat()
        .resideOutsideOfPackages(ROOT + ".api", "java..", "org.jspecify..")
        .check(PRODUCT);
  }

  @Test
  void noPublicSignatureShowsALibraryOrAnInternalType() {
    Set<String> leaks = new TreeSet<>();
    for (JavaClass type : PRODUCT) {
      if (isPublicSurface(type)) {
        type.getMembers().stream()
            .filter(member -> !Collections.disjoint(member.getModifiers(), VISIBLE))
            .filter(member -> anyInternal(member.getAllInvolvedRawTypes()))
            .forEach(member -> leaks.add(member.getFullName()));
        if (anyInternal(type.getAllClassesSelfIsAssignableTo())) {
          leaks.add("a supertype of " + type.getName());
        }
      }
    }
    assertThat(leaks).isEmpty();
  }

  @Test
  void onlyTheFactoryMakesHazelcastConfigs() {
    noClasses()
        .that()
        .doNotHaveSimpleName("HazelcastConfigs")
        .should()
        .callConstructor(com.hazelcast.config.Config.class)
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(java.io.ObjectInputStream.class, java.io.ObjectOutputStream.class)
        .check(PRODUCT);
  }

  private static boolean anyInternal(Set<JavaClass> types) {
    return types.stream()
        .anyMatch(
            type ->
                !type.isPrimitive()
                    && !type.getPackageName().startsWith("java.")
                    && !isPublicSurface(type));
  }

  private static boolean isPublicSurface(JavaClass type) {
    return type.getPackageName().startsWith(ROOT)
        && List.of("", "api", "play").contains(partOf(type))
        && type.getModifiers().contains(JavaModifier.PUBLIC)
        && type.getEnclosingClass().map(ArchitectureTest::isPublicSurface).orElse(true);
  }

  private static String partOf(JavaClass type) {
    String[] segments = type.getPackageName().split("\\.");
    return segments.length > 2 ? segments[2] : "";
  }
}
