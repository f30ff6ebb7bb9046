import { fails } from './step.js';

const SOURCE = 'src/main/java/app';

export default {
  name: 'a Java program',
  programs: ['javac', 'jar'],
  files: () => ({
    '.gitignore': 'out/\n*.jar\n',
    [`${SOURCE}/Main.java`]:
      'package app;\n\nimport java.nio.file.*;\n\npublic class Main {\n  public static void main(String[] args) throws Exception {\n    Path draft = Files.createTempFile(Path.of("."), "draft", ".txt");\n    Files.writeString(draft, Greeter.greet(args[0]));\n    Files.move(draft, Path.of("greeting.txt"), StandardCopyOption.ATOMIC_MOVE);\n  }\n}\n',
    [`${SOURCE}/Greeter.java`]:
      'package app;\n\nclass Greeter {\n  static String greet(String name) { return "Hello, " + name }\n}\n',
  }),
  steps: ({ temp }) => [
    'java -version',
    'find src -name "*.java" | xargs wc -l',
    'mkdir -p out',
    fails(`javac -d out ${SOURCE}/*.java`),
    `sed -n 1,10p ${SOURCE}/Greeter.java`,
    `sed -i 's/+ name }/+ name; }/' ${SOURCE}/Greeter.java`,
    `javac -d out ${SOURCE}/*.java`,
    'java -cp out app.Main world',
    'cat greeting.txt',
    'javap -cp out -p app.Greeter',
    'jar --create --file app.jar --main-class app.Main -C out .',
    'jar tf app.jar',
    'java -jar app.jar again',
    `cat > ${temp}-Check.java <<'EOF'\nclass Check { public static void main(String[] a) { System.out.println(1 << 4); } }\nEOF`,
    `java ${temp}-Check.java`,
    'mkdir -p src/main/java/com && git mv src/main/java/app src/main/java/com/app',
    `find src -name '*.java' -exec sed -i 's/^package app;/package com.app;/' {} +`,
    'rm -rf out && javac -d out $(find src -name "*.java")',
    'java -cp out com.app.Main moved',
    'rm greeting.txt app.jar',
    'git add -A && git commit -m "Move to com.app"',
  ],
};
