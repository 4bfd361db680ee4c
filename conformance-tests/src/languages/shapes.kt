import kotlin.coroutines.*
import kotlin.properties.Delegates

sealed interface Shape
data class Circle(val radius: Double) : Shape
data class Box(val width: Int, val height: Int = width) : Shape

@JvmInline
value class Name(val text: String)

fun Shape.area() = when (this) {
    is Circle -> Math.PI * radius * radius
    is Box -> width.toDouble() * height
}

inline fun <reified T> List<Any>.countOf() = count { it is T }

tailrec fun gcd(a: Long, b: Long): Long = if (b == 0L) a else gcd(b, a % b)

var waiting: Continuation<Int>? = null

fun main() {
    val shapes = listOf(Circle(1.5), Box(2), Box(2).copy(height = 5))
    println(shapes.associateWith { it.area() })
    println("${shapes.countOf<Box>()} ${gcd(1071, 462)} ${Name("x")} ${UInt.MAX_VALUE / 7u}")
    val fibonacci = sequence {
        var pair = 0L to 1L
        while (true) {
            yield(pair.first)
            pair = pair.second to pair.first + pair.second
        }
    }
    println(fibonacci.filter { it % 2 == 0L }.take(12).windowed(2) { (a, b) -> b - a }.toList())
    var watched by Delegates.observable(1) { property, old, new -> println("${property.name}: $old to $new") }
    watched += 1 + try { "x".toInt() } catch (e: NumberFormatException) { 5 }
    suspend { 1 + suspendCoroutine<Int> { waiting = it } }.startCoroutine(Continuation(EmptyCoroutineContext, ::println))
    waiting!!.resume(41)
    println(runCatching { Regex("(\\d+)-(\\d+)").find("10-0")!!.destructured.let { (a, b) -> a.toInt() / b.toInt() } })
}
