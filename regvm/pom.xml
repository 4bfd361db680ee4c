<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.unstack</groupId>
    <artifactId>unstack-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>regvm</artifactId>
  <description>The runtime, the register interpreter and the JIT.</description>

  <properties>
    <!-- javac refuses to export the JDK's internal packages when it is given a release. -->
    <maven.compiler.release/>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <!-- The module exports no API. -->
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.unstack</groupId>
      <artifactId>translator</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-util</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <!-- A later JDK would warn of a source level without a release. -->
                <arg>-Xlint:-options</arg>
                <arg>--add-exports=java.base/jdk.internal.misc=dev.unstack.regvm</arg>
                <arg>--add-exports=java.base/jdk.internal.access=dev.unstack.regvm</arg>
                <arg>--add-exports=java.base/jdk.internal.reflect=dev.unstack.regvm</arg>
                <arg>--add-exports=java.base/jdk.internal.loader=dev.unstack.regvm</arg>
                <arg>--add-exports=java.base/jdk.internal.vm.annotation=dev.unstack.regvm</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
