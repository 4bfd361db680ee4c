<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.example</groupId>
  <artifactId>course</artifactId>
  <version>1</version>
  <description>Seven assignments for a compiler course, from front end to back end.</description>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
    <unstack.version>0.1.0</unstack.version>
    <!-- Whose answers are built and graded: those in src/main, or with -Dpasses=solutions those in src/solutions. -->
    <passes>main</passes>
  </properties>

  <dependencies>
    <!-- An answer needs only the translator. The grader needs the engines too. -->
    <dependency>
      <groupId>dev.unstack</groupId>
      <artifactId>translator</artifactId>
      <version>${unstack.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.unstack</groupId>
      <artifactId>verifier</artifactId>
      <version>${unstack.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>src/${passes}/java</sourceDirectory>
    <directory>target/${passes}</directory>
    <finalName>course</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/src/given/java</root>
                <root>${project.build.sourceDirectory}</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <trimStackTrace>true</trimStackTrace>
          <systemPropertyVariables>
            <submission>${project.build.outputDirectory}</submission>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
      </plugin>
    </plugins>
  </build>
</project>
