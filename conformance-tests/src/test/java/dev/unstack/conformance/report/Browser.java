package dev.unstack.conformance.report;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import org.junit.jupiter.api.Assumptions;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, as found on the PATH. */
final class Browser implements AutoCloseable {
    private final ChromeDriver driver;

    private Browser(File chromium, File chromedriver) {
        ChromeOptions options = new ChromeOptions().setBinary(chromium);
        options.addArguments(
                "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-dev-shm-usage");
        options.addArguments("--disable-background-networking", "--disable-component-update", "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox"); // Chromium does not start as root with its sandbox
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver)
                        .build(),
                options);
    }

    /** Starts the browser, or skips the calling tests and says why. */
    static Browser startOrSkip() {
        Optional<File> chromium = onPath("chromium").or(() -> onPath("chromium-browser"));
        Optional<File> chromedriver = onPath("chromedriver");
        if (chromium.isEmpty() || chromedriver.isEmpty()) {
            String reason = "Skipping the report's browser tests: chromium and chromedriver must be on the PATH.";
            System.err.println(reason);
            return Assumptions.abort(reason);
        }
        return new Browser(chromium.get(), chromedriver.get());
    }

    private static Optional<File> onPath(String program) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst();
    }

    void open(Path file, int width) {
        // A window cannot be made as narrow as a phone.
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        open(file.toUri().toString());
    }

    /** Loads a page anew, even if only the part after {@code #} is another. */
    void open(String address) {
        driver.get("about:blank");
        driver.get(address);
    }

    void back() {
        driver.navigate().back();
        awaitFrames();
    }

    void search(String query) {
        driver.executeScript(
                "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))",
                find("#search"),
                query);
    }

    boolean isInView(String selector) {
        return (Boolean) driver.executeScript(
                "const box = arguments[0].getBoundingClientRect(); return box.top >= 0 && box.bottom <= innerHeight",
                find(selector));
    }

    void drag(String selector, int downwards) {
        new Actions(driver).dragAndDropBy(pointAt(selector), 0, downwards).perform();
        awaitFrames();
    }

    /** Chromium hands a movement or a new address to the page with the next frame. */
    private void awaitFrames() {
        driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** The text of every element that a selector matches, in view or not. */
    List<String> texts(String selector) {
        Object texts = driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector);
        return ((List<?>) texts).stream().map(String::valueOf).toList();
    }

    /** Scrolls first, so that the bar at the top of the page cannot be in the way. */
    WebElement pointAt(String selector) {
        WebElement element = find(selector);
        driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", element);
        new Actions(driver).moveToElement(element).perform();
        awaitFrames();
        return element;
    }

    void click(String selector) {
        pointAt(selector).click();
        awaitFrames();
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    Object evaluate(String expression) {
        return driver.executeScript("return " + expression);
    }

    /** Script errors and refused loads since the last call. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().intValue() >= Level.WARNING.intValue())
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
