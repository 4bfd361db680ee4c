// Scores the front end.
public class Primes {
    static int isPrime(int n) {
        int divisor = 2;
        while (divisor * divisor <= n) {
            if (n % divisor == 0) {
                return 0;
            }
            divisor = divisor + 1;
        }
        return 1;
    }

    public static void main(String[] args) {
        int count = 0;
        int n = 2;
        while (n < 500) {
            count = count + isPrime(n);
            n = n + 1;
        }
        System.out.println(count);
    }
}
