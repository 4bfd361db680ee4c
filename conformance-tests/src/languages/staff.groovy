// Every call goes through a method handle, and the script itself is compiled by the guest.
@groovy.transform.Canonical
class Person { String name; int age }

trait Greets { String greet() { "hello from $name" } }

class Robot implements Greets { String name = 'R2' }

println([new Person('Ada', 36), new Person('Alan', 24)].sort { it.age }*.toString())
println new Robot().greet()
String.metaClass.shout = { -> delegate.toUpperCase() }
println 'quiet'.shout()
try {
    assert 1 + 1 == 3
} catch (AssertionError e) {
    println e.message
}
try {
    [1].each { it.absent() }
} catch (e) {
    println e.stackTrace.findAll { it.fileName == 'staff.groovy' }
}
Thread.start { println((1..100).sum()) }.join()
println Thread.currentThread().stackTrace.findAll { it.fileName == 'staff.groovy' }
println new ProcessBuilder('not', 'started').command()
