import scala.concurrent.{Await, Future}
import scala.concurrent.ExecutionContext.Implicits.global
import scala.concurrent.duration._
import scala.language.reflectiveCalls
import scala.util.Try

sealed trait Term
case class Number(value: BigInt) extends Term
case class Sum(left: Term, right: Term) extends Term
case class Quotient(left: Term, right: Term) extends Term

trait Named { def name = "term" }
trait Loud extends Named { override def name = super.name.toUpperCase }
trait Quoted extends Named { lazy val quote = "'"; override def name = quote + super.name + quote }

object Terms extends Loud with Quoted {
  def evaluate(term: Term): BigInt = term match {
    case Number(value) => value
    case Sum(left, right) => evaluate(left) + evaluate(right)
    case Quotient(left, right) => evaluate(left) / evaluate(right)
  }

  def firstSquareOver(limit: Int): Int = {
    (1 to limit).foreach(n => if (n * n > limit) return n)
    0
  }

  lazy val primes: LazyList[Int] = 2 #:: LazyList.from(3).filter(n => primes.takeWhile(p => p * p <= n).forall(n % _ != 0))

  def main(args: Array[String]): Unit = {
    val term = (1 to 30).map(n => Number(BigInt(n).pow(n)): Term).reduce(Sum)
    println(s"$name ${evaluate(term)} ${Try(evaluate(Quotient(term, Number(0))))} ${firstSquareOver(500)}")
    println(primes.take(200).groupBy(_ % 10).view.mapValues(_.size).toVector.sorted)
    println(Await.result(Future.traverse(List(1, 2, 3))(n => Future(n * n)), 1.minute))
    val sized: { def length(): Int } = "structural"
    println(sized.length())
  }
}
